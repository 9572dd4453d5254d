#version 460
// options: --stage=comp --target-env=vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_long_vector : require
#extension GL_EXT_bfloat16 : require
#define Tile(T, rows) coopmat<T, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator>
const Tile(float, 8) zero = Tile(float, 8)(0);
shared Tile(float, 8) stored;          // error: invalid-type
coopmat<float, 8> incomplete;          // error: invalid-type
void main() {
  Tile(float, 8u) sum = zero * 2.0 + zero;
  sum[sum.length() - 1] = 1;
  Tile(int, 8) rounded = Tile(int, 8)(sum);
  Tile(float, 16)(sum);                // error: invalid-constructor
  sum + rounded;                       // error: invalid-operands
  vector<float, 6> six = vector<float, 6>(vec4(1), 2, 3) * 2;
  vec3 three = vector<float, 3>(six);
  six.x;                               // error: invalid-operands
  bfloat16_t brief = bfloat16_t(1);
  float widened = brief;
  brief + brief;                       // error: invalid-operands
}
