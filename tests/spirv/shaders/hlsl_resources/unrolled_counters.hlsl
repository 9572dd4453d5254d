// args: -T ps_6_0
// count 6: OpImageSampleImplicitLod
// has: OpDecorate %first Binding 8
// has: OpDecorate %in_UV Location 6
Texture2D first : register(ps, t8) : register(t20);
Texture2D second;
SamplerState linearWrap;
struct Input { float4 tint : TINT; float2 uv : UV; };
float4 main([[vk::location(5)]] Input input) : SV_Target {
  Texture2D both[2] = {first, second};
  float4 sum = input.tint;
  int outer;
  [unroll] for (outer = 0; outer < 2; outer++) sum += both[outer].Sample(linearWrap, input.uv);
  [unroll] for (outer = 1; outer >= 0; outer = outer - 1) sum += both[outer].Sample(linearWrap, input.uv);
  [unroll] for (int own = 0; 2 > own; own++) sum += both[own].Sample(linearWrap, input.uv);
  return sum;
}
