// args: -T ps_6_0
Texture2D first;
Texture2D second;

float4 main(uint count : COUNT) : SV_Target {
  Texture2D image = first;
  float4 sum = 0;
  while (count-- > 0) {
    sum += image[uint2(0, 0)];  // error: ambiguous-resource
    image = second;
  }
  return sum;
}
