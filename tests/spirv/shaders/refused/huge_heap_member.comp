#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
// args: --target-env=vulkan1.3
layout(heap_offset = 0) resourceheap Scene { uint counts[200000000]; } scene;
void main() {
  uint copy[200000000] = scene.counts;  // error: module-too-large
}
