// args: --target-env=vulkan1.3
#version 460
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const int kLength = 2;
void main() {
  uvec3 whole = uvec3(gl_LocalInvocationIndex);
  vector<float, kLength>(whole);  // error: spirv-unsupported
}
