// args: --target-env=vulkan1.1
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(constant_id = 0) const int kOrder = gl_SemanticsRelease;
void main() {
  memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, kOrder);  // error: spirv-unsupported
}
