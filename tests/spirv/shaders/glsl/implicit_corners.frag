// Valid code in which a plain translation would give an invalid module.
// has: OpExecutionMode %main DepthReplacing
// lacks: OpDecorate %image Location
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Pair { int sizedByUse[]; int last; };
layout(binding = 0) buffer Data { Pair pair; float open[]; };
layout(binding = 1, location = 3) uniform sampler2D image;
layout(location = 0) out float color;
void main() {
  (color, open, 1);
  color = gl_FragDepth + float(pair.sizedByUse[2] + pair.last);
}
