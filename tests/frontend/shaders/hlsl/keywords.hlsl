// options: -T lib_6_6 --target-env=d3d
static uniform float both;  // error: invalid-qualifier
linear float notInterpolated;  // error: invalid-qualifier
float4x4 row_major late;  // error: invalid-qualifier
static int new;  // error: reserved-word

struct Packed {
  unsigned low : 3;
  unsigned : 0;
  unsigned int high : 2;
};
_Static_assert(sizeof(Packed) == 8, "a width of zero ends the unit");

struct Varying {
  const float fixed;  // error: invalid-qualifier
  nointerpolation centroid float mixed : A;  // error: invalid-qualifier
};

unsigned count(unsigned values[2], vector<unsigned, 2> pair) { return (unsigned)pair.x + unsigned(values[0]); }
void directions(in out float both, const out float never);  // error: invalid-qualifier
void text(string message);  // error: invalid-declaration
double remainder(double a) { return a % 2; }  // error: invalid-operands
