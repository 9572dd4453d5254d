// args: --target-env=vulkan1.1
#version 460
#extension GL_KHR_memory_scope_semantics : require
void main() {
  controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);  // error: spirv-unsupported
}
