// options: -T lib_6_6
// What no arguments can mend is reported once, whether or not the template is used.
template <typename T> T unused(T value) {
  Missing local;  // error: unknown-type
  return valeu;  // error: undeclared-name
}
template <typename T, typename T> struct Twice {};  // error: redeclaration

// What depends on a parameter waits for the arguments.
template <typename T, int N> typename T::Result dependent(T value) {
  float slots[N];
  return declaredLater(value).field + T::kBias + slots[0];
}

template <typename T> using Triple = vector<T, 3>;
template <typename T> T firstOf(Triple<T> value) { return value.x; }
template <typename T> T neutral();
template <> float neutral() { return 1; }

namespace geometry {
struct Circle { float radius; };
float area(Circle circle) { return circle.radius; }
}

float use(int3 cell, geometry::Circle circle) {
  _Static_assert(std::is_same<int, __decltype(firstOf(cell))>::value, "deduced through an alias");
  return neutral<float>() + area(circle);
}
