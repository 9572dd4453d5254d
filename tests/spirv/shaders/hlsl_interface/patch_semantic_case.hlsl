// args: -T hs_6_0
// has: OpDecorate %out_k Location 2
struct Point { float a : A; float z : Z; };
struct Repeated { float a : a; float z : Z; };
struct Constants { float edges[2] : SV_TessFactor; float k : k; };
Constants constants(OutputPatch<Repeated, 2> points) { Constants result = {1, 1, points[0].a}; return result; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("constants")]
Point main() { return (Point)1; }
