// args: -T cs_6_0
struct Counter {
  Texture2D image;
  int value;
  void bump() { value++; }  // error: spirv-unsupported
};
Counter counter;
[numthreads(1, 1, 1)] void main() { counter.bump(); }
