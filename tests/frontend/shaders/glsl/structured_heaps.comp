#version 460
// options: --stage=comp --target-env=vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
samplerheap Samplers {
  sampler linear;
  texture2D albedo;  // error: invalid-type
} samplers;
resourceheap Resources {
  texture2D albedo;
  sampler2D combined;  // error: invalid-type
} resources;
void main() {}
