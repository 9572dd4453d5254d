// options: -T lib_6_6
typedef float Real;
template <typename T, int N> struct Box { T values[N]; };
template <int N> int scaled(int x) { return x * N; }
ByteAddressBuffer bytes;

export float ambiguous(int a, int b, int c) {
  Box<vector<float, 2>, (4 > 2)> box = (Box<vector<float, 2>, 1>)0;
  float negated = (Real)-a;
  int difference = (a)-b;
  bool compared = a < b > (c);
  {
    int Real = 2;
    difference += (Real)-1;
  }
  return negated + difference + compared + scaled<2>(c) + bytes.Load<float>(0) + box.values[0].x + 1.xx.y + 2.0.rr.g;
}
