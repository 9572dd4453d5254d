#version 460 // options: --target-env=vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) buffer Data { float values[]; };
float add(const in float a, const in float b) { return a + b; }
spirv_instruction(id = 65536) void beyond();  // error: invalid-qualifier

void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
  coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> quarter;
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> factor;
  coopMatReduceNV(quarter, sum, gl_CooperativeMatrixReduce2x2NV, add);
  coopMatReduceNV(quarter, sum, gl_CooperativeMatrixReduceRowNV, add);  // error: invalid-argument
  coopMatReduceNV(sum, factor, gl_CooperativeMatrixReduceRowNV, add);   // error: invalid-argument
  coopMatReduceNV(sum, sum, 32, add);                                   // error: invalid-argument
  coopMatStore(sum, values, 0, 4, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
  coopMatStore(sum, values, 0, 3, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);      // error: invalid-argument
  coopMatStore(quarter, values, 0, 4, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);  // error: invalid-argument
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(sum);
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB>(factor);  // error: invalid-constructor

  coopmat<floate4m3_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> narrow;
  saturatedConvertEXT(narrow, factor);
  saturatedConvertEXT(narrow, narrow);  // error: invalid-argument
  saturatedConvertEXT(narrow, quarter); // error: invalid-argument

  coopvecNV<float, 4> result;
  coopvecNV<attribute, 4> nameless;  // error: not-constant
  coopVecMatMulNV(result, result, 1, values, 0, 1, 4, 4, 0, false, 16);
  coopVecMatMulNV(result, result, 1, values, 0, 1, 4, 3, 0, false, 16);  // error: invalid-argument
  tensorViewNV<2, false, 1, 0> transposed;
  tensorViewNV<2, false, 1, 1> repeated;  // error: invalid-type
}
