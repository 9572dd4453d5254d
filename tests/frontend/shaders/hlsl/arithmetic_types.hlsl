// options: -T lib_6_6
// The type that operators give, asserted through deduction.
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename Expected, typename Actual> void expect(Actual) {
  _Static_assert(Same<Expected, Actual>::value, "another type");
}

void types(bool b, int i, uint u, float f, half h, double d, min16float m, int64_t wide, float3 v, int2x2 grid) {
  expect<int>(b + b);
  expect<uint>(i + u);
  expect<float>(i * 0.5);
  expect<half>(h * 0.5);
  expect<half>(h * i);
  expect<float>(h * 0.5f);
  expect<min16float>(m * 2);
  expect<double>(f + d);
  expect<int64_t>(wide + i);
  expect<int>(i << u);
  expect<uint>(1u << i);
  expect<float3>(v * i);
  expect<bool3>(v > 0);
  expect<bool3>(!v);
  expect<float2x2>(grid * f);
  expect<float>(b ? f : i);
  expect<uint64_t>(1ull);
  expect<double>(1.0L);
}

_Static_assert((1u << 33) == 2, "a shift count is taken modulo the width");
_Static_assert(-7 % 3 == -1, "a remainder has the sign of the dividend");
_Static_assert(0x100000000 / 2 == 0x80000000, "literals are computed in 64 bits");
_Static_assert(1 > 2, "");  // error: static-assertion
