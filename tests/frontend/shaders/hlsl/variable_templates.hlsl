// options: -T lib_6_6
template <typename A, typename B> static const bool kIsSame = false;
template <typename A> static const bool kIsSame<A, A> = true;
_Static_assert(kIsSame<int, int> && !kIsSame<int, uint>, "");

template <int N> static const int kSum = N + kSum<N - 1>;
template <> static const int kSum<0> = 0;
_Static_assert(kSum<4> == 10, "");

static const int kBare = kSum;  // error: template-arguments

template <typename T> T negated(T value) {
  return -value;  // error: invalid-operands
}
template SamplerState negated<SamplerState>(SamplerState);

template <int N> float last(vector<float, N> value) {
  if (N > 3) {
    return value[3];  // warning: index-out-of-range
  }
  return value[N - 1];
}
float use() { return last(float2(1, 2)); }
