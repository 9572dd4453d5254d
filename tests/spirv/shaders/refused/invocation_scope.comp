// args: --target-env=vulkan1.1
#version 460
#extension GL_KHR_memory_scope_semantics : require
shared uint flag;
void main() {
  atomicStore(flag, 1u, gl_ScopeInvocation, 0, 0);
  atomicStore(flag, 1u, gl_ScopeInvocation, gl_StorageSemanticsShared, gl_SemanticsRelease);  // error: spirv-unsupported
}
