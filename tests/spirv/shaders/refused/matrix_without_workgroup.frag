// args: --target-env=vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
void main() {
  coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> tile;  // error: spirv-unsupported
}
