// options: -T lib_6_6
struct Later;
Later tooEarly;  // error: incomplete-type
typedef Later Alias;
struct Later { int value; };
static Alias inTime;

interface Shape { float area(); };
struct Named { int id; };
class Square : Named, Shape {
  static const int kSides = 4;
  static const Square kUnit;
  float side;
  float area() { return side * twice() / 2 + id; }
  float twice();
  static int sides() { return kSides; }
  Square operator+(Square other) { other.side += this.side; return other; }
  float operator[](int index) { return side; }
  float operator()(float scale) { return side * scale; }
  void operator+=(Square other) {}  // error: invalid-operator
  operator float() { return side; }  // error: invalid-operator
};
static const Square Square::kUnit = {0, 1};
float Square::twice() { return 2 * side; }
float Square::thrice() { return 0; }  // error: conflicting-declaration
Square operator-(Square a, Square b);  // error: invalid-operator
struct Both : Named, Later {};  // error: invalid-base
struct TaggedRay : RayDesc {};  // error: invalid-base

struct Bits {
  uint low : 4;
  uint high : Square::kSides;
  uint huge : 33;  // error: invalid-bit-field
  float real : 4;  // error: invalid-bit-field
  int preset = 1;  // error: invalid-initializer
};

float use(Square square) {
  struct Local { float x; float half_() { return x / 2; } };
  Local local = {square[0]};
  return (square + Square::kUnit).area() + square(2) + Square::sides() + local.half_();
}
