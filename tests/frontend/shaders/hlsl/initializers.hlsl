// options: -T lib_6_6
struct Vertex { float3 position; int2 cell; };
struct Material { Texture2D albedo; float gloss; };
Texture2D stone;

static const Vertex kCorners[] = {1, 2, float2(3, 4), 5, {{6, 7, 8}, 9, 10}};
_Static_assert(sizeof(kCorners) == 40, "the list gives the length");
_Static_assert(kCorners[0].cell.x == 4 && kCorners[1].position.z == 8, "operands flow across fields");

void initializers(float2 two) {
  Material material = {stone, 0.5};
  Material swapped = {0.5, stone};  // error: type-mismatch
  float3 few = {two};  // error: component-count
  float3 many = float3(two, two);  // error: component-count
  float3 spread = float3(1);  // error: component-count
  Vertex vertex = Vertex(two, two, 1);  // error: invalid-constructor
  float open[];  // error: invalid-array-size
  const float unset;  // warning: missing-initializer
  two = {1, 2};  // error: invalid-initializer
}
