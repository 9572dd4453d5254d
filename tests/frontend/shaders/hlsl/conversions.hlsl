// options: -T lib_6_6
struct Pair { int a, b; };
struct Twin { int a, b; };
struct Triple : Pair { int c; };
struct Holder { Texture2D image; };

void casts(float4 four, float2 two, float4x4 big, Pair pair, Triple triple) {
  float2x2 square = four;
  float3x3 upper = (float3x3)big;
  float3 cut = four;  // warning: implicit-truncation
  four = two;  // error: type-mismatch
  four = (float4)big;  // error: invalid-cast
  (float2)four = two;

  Twin twin = pair;  // error: type-mismatch
  twin = (Twin)pair;
  pair = triple;
  (Pair)triple = pair;
  triple = (Triple)pair;  // error: invalid-cast
  triple = (Triple)0;
  two = (float2)pair;
  (Holder)0;  // error: invalid-cast
}

static const int2 kHalves = (int2)float4(1.5, 2.5, 0, 0);
_Static_assert(kHalves.y == 2, "");

struct Padded { float narrow; double wide; bool flag; };
_Static_assert(sizeof(Padded) == 24 && sizeof(float3x2[2]) == 48, "");
static const uint kNoSize = sizeof(Holder);  // error: invalid-operands
