// args: --target-env=opengl
// has: OpImageSampleExplicitLod * Grad
#version 460
layout(binding = 0) uniform sampler2DRect heights;
void main() { gl_Position = texture(heights, vec2(gl_VertexID)); }
