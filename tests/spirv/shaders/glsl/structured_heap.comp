#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
// args: --target-env=vulkan1.3
// args: --target-env=vulkan1.0
// has: OpConstantSizeOfEXT
// has: OpUntypedAccessChainKHR * %resource_heap %uint_68
// has: OpBufferPointerEXT
layout(buffer_type) buffer Result { float total; };
layout(heap_offset = 64) resourceheap Scene { uint count; float scale; Result result; } scene;
void main() { scene.result.total = scene.scale; }
