// args: -T ps_6_0 --validate
// args: -T ps_6_0 --validate -O
// validator: --allow-offset-texture-operand
// count 3: |Offset
// count 1: |ConstOffset
Texture2D image;
SamplerState linearSampler;
SamplerComparisonState shadowSampler;
static int2 shifted = int2(1, 1);

float4 main(float2 uv : UV, int2 given : OFFSET) : SV_Target {
  int2 written = int2(1, 0);
  int2 unwritten = int2(0, 1);
  written += given;
  shifted.x = given.y;
  float4 sum = image.SampleLevel(linearSampler, uv, 0, unwritten);
  sum += image.SampleLevel(linearSampler, uv, 0, written);  // warning: varying-offset
  sum += image.SampleGrad(linearSampler, uv, uv, uv, shifted);  // warning: varying-offset
  return sum + image.SampleCmpLevelZero(shadowSampler, uv, 0.5, given);  // warning: varying-offset
}
