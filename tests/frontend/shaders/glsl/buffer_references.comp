#version 460
// options: --stage=comp --target-env=vulkan1.2
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Later;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; Later other; float value; };
float tooEarly(Later later) { return later.value; }  // error: invalid-operands
layout(buffer_reference) readonly buffer Later { float value; };
float stride[int(uint64_t(Node(0ul) + 1))];
layout(buffer_reference) buffer List { float values[]; };
layout(push_constant) uniform Roots { Node root; };
void main() {
  root.next[2].value = root.other.value + stride[23];
  stride[24];                          // error: index-out-of-range
  root.other.value = 1;                // error: not-assignable
  int64_t distance = root.next - root;
  Later cast = root;                   // error: reserved-name, type-mismatch
  root * 2;                            // error: invalid-operands
  List(root).values.length();          // error: invalid-operands
}
