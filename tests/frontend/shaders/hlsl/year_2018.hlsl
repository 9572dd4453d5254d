// options: -T lib_6_6 -HV 2018
struct Metres { float value; };
struct Seconds { float value; };
struct Packed { uint low : 4; };  // error: needs-version
template <typename T> struct Box { T content; };  // error: needs-version

float2 older(float2 v, bool2 mask, Metres distance) {
  Seconds time = distance;
  for (int i = 0; i < 2; ++i) {}
  for (int i = 0; i < 3; ++i) {}
  int last = i;
  for (int last = 0; last < 2; ++last) {}  // warning: loop-variable-redeclared
  return (mask && v > 0) ? v : time.value;
}
