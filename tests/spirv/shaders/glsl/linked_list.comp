#version 450
#extension GL_EXT_buffer_reference2 : require
// args: --target-env=vulkan1.2
// has: OpMemoryModel PhysicalStorageBuffer64
// has: OpTypeForwardPointer
// has: OpLoad %float * Aligned 8
// has: OpStore * Aligned 4
layout(buffer_reference) buffer Node;
struct Links { Node next; Node previous; };
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Links links; vec2 pad; float value; float total; };
layout(push_constant) uniform Root { Node head; };
float valueOf(Node node) { return node.value; }
void main() {
  Node node = head + 2;
  node.total = valueOf(node.links.next);
}
