// args: -T ps_6_0
// count 9: OpImageSampleImplicitLod * ConstOffset
// lacks: OpLoopMerge
Texture2D source;
SamplerState nearest;
float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 sum = 0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      sum += source.Sample(nearest, uv, int2(x, y));
    }
  }
  return sum / 9;
}
