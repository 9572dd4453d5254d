// args: --target-env=vulkan1.0
#version 460
#extension GL_KHR_memory_scope_semantics : require
void main() {
  controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, 0, 0);  // error: spirv-unsupported
}
