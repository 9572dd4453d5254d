// args: -T ps_6_0
// has: OpDecorate %in_FLAG Flat
// has: %in_FLAG = OpVariable *uint Input
// has: OpDecorate %in_UV NoPerspective
// has: OpDecorate %in_UV Centroid
// has: OpDecorate %out_SV_Target3 Location 3
// has: BuiltIn FragCoord
// has: BuiltIn SampleMask
// has: DepthReplacing
// has: DepthGreater
// has: EarlyFragmentTests
[earlydepthstencil]
float4 main(float4 position : SV_Position, bool flag : FLAG, noperspective centroid float2 uv : UV,
            inout uint coverage : SV_Coverage, out float depth : SV_DepthGreaterEqual) : SV_Target3 {
  coverage &= 3;
  depth = position.z;
  return flag ? uv.xyxy : 0;
}
