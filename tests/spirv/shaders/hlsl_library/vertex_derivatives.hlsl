// args: -T vs_6_0
// lacks: OpDPdx
float4 shade(float4 at, bool isPixel) {
  return isPixel ? ddx(at) : at;
}

float4 main(float4 at : POSITION) : SV_Position {
  return shade(at, false);
}
