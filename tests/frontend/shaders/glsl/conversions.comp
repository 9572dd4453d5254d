#version 450
// options: --stage=comp --target-env=vulkan1.1
#extension GL_EXT_shader_explicit_arithmetic_types : require
int pick(float value) { return 1; }
bool pick(double value) { return true; }
int widen(int value) { return 1; }
bool widen(int64_t value) { return true; }
void main() {
  uint fromSigned = -1;
  int fromUnsigned = 1u;             // error: type-mismatch
  dvec2 wider = ivec2(1) + vec2(2);
  int byFloat = pick(1);
  int byPromotion = widen(int8_t(1));
  bool byWidth = widen(1u);
  int16_t small = uint8_t(1);
  uint8_t smaller = small;           // error: type-mismatch
  float16_t halved = small;
  float16_t narrowed = 1.0;          // error: type-mismatch
  float tooWide = 1l;                // error: type-mismatch
  float list[2] = int[2](1, 2);      // error: type-mismatch
  if (fromSigned) {}                 // error: type-mismatch
  uint64_t large = 0x100000000ul;
  uint overflowing = 0x100000000u;   // error: invalid-number
}
