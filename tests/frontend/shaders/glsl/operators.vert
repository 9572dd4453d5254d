#version 450
// options: --stage=vert --target-env=opengl
struct Pair { float first; int second[2]; };
uniform sampler2D one, other;
uniform Block { float member; } block;
void main() {
  mat2x3 tall;
  mat3x2 wide;
  mat3 square = tall * wide;
  vec3 column = tall * vec2(1);
  vec2 row = column * tall;
  tall * tall;                       // error: invalid-operands
  column *= square;
  column *= tall;                    // error: type-mismatch
  column + row;                      // error: invalid-operands
  column < column;                   // error: invalid-operands
  1.5 % 2.0;                         // error: invalid-operands
  ivec2 shifted = ivec2(1) << 2u;
  1 << ivec2(2);                     // error: invalid-operands
  bvec2(true) && true;               // error: invalid-operands
  !1;                                // error: invalid-operands
  -true;                             // error: invalid-operands
  Pair left, right;
  bool same = left == right ^^ left.second != right.second;
  one == other;                      // error: invalid-operands
  block == block;                    // error: invalid-operands
  float chosen = same ? 1 : 2.0;
  same ? row : column;               // error: type-mismatch
}
