// args: -T gs_6_0
struct Vertex { float4 value : VALUE; };
[maxvertexcount(3)]
void main(uint ids[] : ID, inout LineStream<Vertex> lines) {}  // error: spirv-unsupported
