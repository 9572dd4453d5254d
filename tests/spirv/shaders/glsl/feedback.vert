#version 450
// has: OpExecutionMode %main Xfb
// has: OpDecorate %second Offset 16
// has: OpDecorate %first XfbStride 28
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out vec4 first;
layout(location = 1, xfb_buffer = 1, xfb_offset = 16) out vec3 second;
void main() { first = vec4(1.0); second = vec3(2.0); }
