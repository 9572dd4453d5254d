#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_ARM_cooperative_matrix_layouts : require
// args: --target-env=vulkan1.3
// has: OpCapability CooperativeMatrixLayoutsARM
// has: OpMemoryModel Logical Vulkan
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> tile;
  coopMatLoad(tile, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatStore(tile * 2.0, values, 0, 4, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
}
