// args: -T ps_6_0
// validator: --allow-offset-texture-operand
// count 1: ConstOffset
Texture2D source;
SamplerState nearest;
static int shared_step = 2;
[[vk::ext_instruction(62)]] void put([[vk::ext_reference]] int place, int value);
#define RESUMED int i = 0; for (int j = 0; j < count; j++) for (; i < 2; i++) sum += source.Sample(nearest, uv, i);

bool goesOn(float2 uv, int step) {
  clip(uv.x);
  return source.Sample(nearest, uv, step).x > 0;  // warning: varying-offset
}

float4 main(float2 uv : TEXCOORD, nointerpolation int count : COUNT) : SV_Target {
  int unchanged = 1;
  float4 sum = source.Sample(nearest, uv, unchanged);
  int step = 3;
  put(step, 5);
  sum += source.Sample(nearest, uv, step);  // warning: varying-offset
  put(shared_step, 5);
  sum += source.Sample(nearest, uv, shared_step);  // warning: varying-offset
  RESUMED  // warning: varying-offset
  do {
    sum += 1;
  } while (goesOn(uv, 1));
  return sum;
}
