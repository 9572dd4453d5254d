// args: -T ps_6_0
Texture2D first;
Texture2D second;

float4 main(bool flag : FLAG) : SV_Target {
  Texture2D image = first;
  if (flag) {
    image = second;
  }
  return image[uint2(0, 0)];  // error: ambiguous-resource
}
