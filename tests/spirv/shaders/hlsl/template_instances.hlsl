// args: -T cs_6_0 --keep-uncalled
// Only instances are generated: neither a template itself nor a method that no one calls.
// has: OpFAdd
// has: OpIAdd
// lacks: OpFMul
template <typename T> struct Counter {
  static const int kStep = 2;
  static T total;
  T value;
  T next() { return value + kStep; }
  T squared() { return value * value; }
};
template <typename T> T Counter<T>::total = 1;
template <typename T> T advance(T start) {
  Counter<T> counter = {start};
  return counter.next() + Counter<T>::total;
}

RWStructuredBuffer<float> reals;
RWStructuredBuffer<int> integers;

[numthreads(1, 1, 1)]
void main() {
  reals[0] = advance(reals[1]);
  integers[0] = advance(integers[1]);
}
