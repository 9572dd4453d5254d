// args: --target-env=vulkan1.3
// has: OpCapability CooperativeMatrixConversionsNV
// count 2: SaturatedToLargestFloat8NormalConversionEXT
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_float_e4m3 : require
void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
  coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> counts;
  coopmat<floate4m3_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> narrow;
  saturatedConvertEXT(narrow, sum);
  saturatedConvertEXT(narrow, counts);
}
