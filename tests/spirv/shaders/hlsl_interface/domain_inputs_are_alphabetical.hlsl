// args: -T ds_6_0
// has: OpDecorate %in_ALPHA Location 0
// has: OpDecorate %in_MIDDLE Location 1
// has: OpDecorate %in_ZETA Location 2
// has: BuiltIn TessCoord
// has: Quads
struct Point { float3 zeta : ZETA; float alpha : ALPHA; };

[domain("quad")]
float4 main(float middle : MIDDLE, float edges[4] : SV_TessFactor, float2 uv : SV_DomainLocation,
            const OutputPatch<Point, 4> points) : SV_Position {
  return float4(points[1].zeta * uv.x, middle + edges[3]);
}
