// args: -T ps_6_8
// has: OpImageSampleImplicitLod * ConstOffset|MinLod
// has: OpImageSparseSampleExplicitLod * Grad
// has: OpImageSampleDrefExplicitLod * Lod
// has: OpImageGather * ConstOffsets
// has: OpImageDrefGather
// has: OpImageQueryLod
// has: OpImageSparseTexelsResident
// has: OpImageFetch * Sample
// has: OpImageQueryLevels
// has: OpImageQuerySamples
Texture2D<float3> colour;
TextureCubeArray<float> shadows;
Texture2DMS<half2> samples;
vk::SampledTexture3D<float4> volume;
SamplerState filter;
SamplerComparisonState compare;

float4 main(float4 at : TEXCOORD) : SV_Target {
  uint status;
  float width, height, levels;
  colour.GetDimensions(1, width, height, levels);
  float4 sum = volume.Sample(at.xyz) * samples.GetSamplePosition(1).x * width * height * levels;
  sum.rgb += colour.Sample(filter, at.xy, int2(1, 2), 0.5);
  sum.rgb += colour.SampleGrad(filter, at.xy, at.zw, at.wz, 0, 0, status);
  sum += shadows.SampleCmpLevelZero(compare, at, 0.5) + shadows.GatherCmp(compare, at, 0.5);
  sum += colour.GatherGreen(filter, at.xy, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
  sum.rg += samples.sample[1][at.xy] + colour.mips[2][at.xy].rg + colour.CalculateLevelOfDetail(filter, at.xy);
  return CheckAccessFullyMapped(status) ? sum : 0;
}
