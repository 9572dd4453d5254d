#version 460
#extension GL_EXT_descriptor_heap : require
// args: --target-env=vulkan1.3
// args: --target-env=vulkan1.0
// has: BuiltIn ResourceHeapEXT
// has: BuiltIn SamplerHeapEXT
// has: ArrayStrideIdEXT %uint_256
// has: OpBufferPointerEXT
// has: OpUntypedImageTexelPointerEXT
// lacks: Binding
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap, r32ui) uniform uimage2D counts[];
layout(descriptor_heap, descriptor_stride = 256) buffer Tint { vec4 value; } tints[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 colour;
vec4 centre(texture2D image) { return texture(sampler2D(image, samplers[0]), vec2(0.5)); }
void main() {
  colour = centre(textures[index]) * tints[3].value;
  imageAtomicAdd(counts[index], ivec2(0), 1u);
}
