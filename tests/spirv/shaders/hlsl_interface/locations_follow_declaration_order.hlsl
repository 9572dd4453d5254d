// args: -T vs_6_0
// has: OpDecorate %in_ZETA Location 0
// has: OpDecorate %in_TRANSFORM Location 1
// has: OpDecorate %in_WIDE Location 5
// has: OpDecorate %in_ALPHA Location 7
// has: OpDecorate %out_Position BuiltIn Position
// has: OpDecorate %out_UV3 Location 0
// has: OpDecorate %out_UV4 Location 1
struct Pair { float2 first; float2 second; };

float4 main(float zeta : ZETA, float4x4 transform : TRANSFORM, double4 wide : WIDE, float alpha : ALPHA,
            out Pair pair : UV3) : SV_Position {
  pair.first = zeta;
  pair.second = alpha;
  return mul(transform, (float4)wide);
}
