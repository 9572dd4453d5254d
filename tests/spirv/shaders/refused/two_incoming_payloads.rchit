// args: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT float first;
layout(location = 1) rayPayloadInEXT float second;
void main() {  // error: spirv-unsupported
  first = second;
}
