#version 450
// options: --target-env=vulkan1.2
#extension GL_KHR_memory_scope_semantics : require
layout(r32ui, binding = 0) writeonly uniform uimage2D counts;

#define ONE 1
uint elsewhere();
uint neverCalled();

void main() {
  uint count = elsewhere() + ONE.x + (1).x;  // warning: glslang-refuses
  count += 1.x;  // error: not-glsl
  imageAtomicStore(counts, ivec2(0), count, gl_ScopeDevice, 0, 0);  // warning: glslang-refuses
}
