// options: -T lib_6_6
struct Point { float x; };

void operators(float f, int i, bool b, float2 two, float4 four, float3x3 square, Point p, SamplerState s) {
  f & i;  // error: invalid-operands
  ~f;  // error: invalid-operands
  b++;  // error: invalid-operands
  p + p;  // error: invalid-operands
  s == s;  // error: invalid-operands
  four * square;  // error: invalid-operands
  two + four;  // warning: implicit-truncation
  two && two;  // error: invalid-operands
  two ? 1 : 0;  // error: invalid-operands
  b ? p : f;  // error: invalid-operands
  1 << i;  // warning: ambiguous-shift
  if (two) {}  // error: invalid-condition
  i = 1.5;  // warning: literal-conversion
  min16float small = f;  // warning: precision-loss
  i = 12f;  // error: invalid-number
  i = 99999999999999999999;  // error: invalid-number
}

void swizzles(float2x3 m) {
  float2 diagonal = m._m00_m11;
  m._12_23 = diagonal;
  m._m20;  // error: swizzle-out-of-range
  m._00;  // error: swizzle-out-of-range
  m._m00_11;  // error: invalid-swizzle
  m._11_11 = 0;  // error: not-assignable
}
