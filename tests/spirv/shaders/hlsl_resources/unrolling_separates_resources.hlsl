// args: -T ps_6_0
// count 1: OpLoad * %first
// count 1: OpLoad * %second
Texture2D first;
Texture2D second;

float4 main() : SV_Target {
  Texture2D layers[2] = {first, second};
  float4 sum = 0;
  [unroll] for (int layer = 0; layer < 2; ++layer) {
    sum += layers[layer][uint2(0, 0)];
    if (sum.a > 1) {
      break;
    }
  }
  return sum;
}
