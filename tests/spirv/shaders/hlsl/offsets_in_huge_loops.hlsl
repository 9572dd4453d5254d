// args: -T ps_6_0
// validator: --allow-offset-texture-operand
// count 2: OpLoopMerge
Texture2D source;
SamplerState nearest;
float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 sum = 0;
  for (int y = 0; y < 120; y++) {
    for (int x = 0; x < 120; x++) {
      sum += sin(sum) * source.Sample(nearest, uv, int2(x & 7, y & 7));  // warning: varying-offset
    }
  }
  return sum;
}
