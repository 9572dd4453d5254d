// args: -T ps_6_6
sampler plain;
Texture2D<float> depth;
SamplerComparisonState compare;
RWStructuredBuffer<uint> counts;

void bump(inout uint copy) {
  InterlockedAdd(copy, 1);  // error: spirv-unsupported
}

float4 main(float2 at : TEXCOORD) : SV_Target {
  uint local = 0;
  bump(local);
  float4 sum = tex2D(plain, at);                // error: spirv-unsupported
  sum += depth.GatherCmpBlue(compare, at, 0.5); // error: spirv-unsupported
  return sum;
}
