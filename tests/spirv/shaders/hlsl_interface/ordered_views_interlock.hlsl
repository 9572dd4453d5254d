// args: -T ps_6_0
// has: SampleInterlockOrderedEXT
// count 1: OpBeginInvocationInterlockEXT
// count 1: OpEndInvocationInterlockEXT
RasterizerOrderedTexture2D<float> depths;

void main(float4 position : SV_Position, uint index : SV_SampleIndex) { depths[position.xy] += index; }
