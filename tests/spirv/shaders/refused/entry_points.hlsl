// args: -T lib_6_6
groupshared float total;
[shader("pixel")] float readsShared() : SV_Target { return total; }  // error: spirv-unsupported
[shader("pixel")] void twice(float a : A) {}
[shader("pixel")] void twice(int a : A) {}  // error: spirv-unsupported
struct Point { float4 position : SV_Position; };
[shader("geometry")] [maxvertexcount(1)]
void streams(point Point p[1], inout PointStream<Point> a, inout PointStream<Point> b) {}  // error: spirv-unsupported
