// args: -T ps_6_0
// count 3: OpImageSampleImplicitLod
// count 2: OpImageSampleExplicitLod
// lacks: OpSampledImage
sampler2D diffuse;
samplerCUBE sky;

float4 main(float4 at : TEXCOORD) : SV_Target {
  return tex2D(diffuse, at.xy) + tex2Dproj(diffuse, at) + texCUBEbias(sky, at) + tex2Dlod(diffuse, at) +
         tex2Dgrad(diffuse, at.xy, at.zw, at.wz);
}
