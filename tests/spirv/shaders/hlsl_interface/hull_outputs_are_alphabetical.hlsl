// args: -T hs_6_0
// has: OpDecorate %out_ALPHA Location 0
// has: OpDecorate %out_MIDDLE Location 1
// has: OpDecorate %out_MIDDLE Patch
// has: OpDecorate %out_ZETA Location 2
// count 1: OpDecorate %in_ZETA* Location
// has: OpControlBarrier
// has: OutputVertices 3
// has: SpacingFractionalOdd
// has: VertexOrderCw
struct Point { float3 zeta : ZETA; float alpha : ALPHA; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float middle : MIDDLE; };

Constants perPatch(InputPatch<Point, 3> before, OutputPatch<Point, 3> after) {
  Constants constants = (Constants)1;
  constants.middle = before[0].alpha + after[2].alpha;
  return constants;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("perPatch")]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }
