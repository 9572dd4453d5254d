// args: -T ps_6_6
// has: OpDecorate %ResourceDescriptorHeap Binding 1
// has: OpDecorate %SamplerDescriptorHeap Binding 2
// has: NonUniform
cbuffer Settings { uint samplerIndex; };

float4 main(uint index : INDEX) : SV_Target {
  SamplerState state = SamplerDescriptorHeap[samplerIndex];
  Texture2D image = ResourceDescriptorHeap[NonUniformResourceIndex(index)];
  return image.Sample(state, 0.5);
}
