// args: -T ps_6_1
// has: OpDecorate %in_CORNER PerVertexKHR
// lacks: OpDecorate %in_PLAIN PerVertexKHR
struct Input { nointerpolation float3 corner : CORNER; float plain : PLAIN; };

float third(nointerpolation float3 value) { return GetAttributeAtVertex(value.y, 2); }

float main(Input input) : SV_Target { return third(input.corner) + input.corner.x + input.plain; }
