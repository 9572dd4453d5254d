#version 450
// options: --target-env=vulkan1.3
// The sizes, uses and memory of cooperative matrices and tensors must fit.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_ARM_tensors : require
layout(binding = 0) buffer Data { float data[]; };
layout(binding = 1) uniform tensorARM<int, 2> grid;

float sum(const in float a, const in float b) { return a + b; }
int count(const in int a) { return a; }

void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
  coopmat<float, gl_ScopeSubgroup, 8, 4, gl_MatrixUseB> b;
  coopmat<float, gl_ScopeSubgroup, 16, 4, gl_MatrixUseAccumulator> c;
  coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> square;
  float local[128];
  coopMatLoad(a, data, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(a, local, 0, 8, gl_CooperativeMatrixLayoutRowMajor);  // error: invalid-argument
  c = coopMatMulAdd(a, b, c);
  coopMatMulAdd(b, a, c);       // error: invalid-argument
  coopMatMulAdd(a, b, square);  // error: invalid-argument
  coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, sum);
  coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, count);  // error: invalid-argument

  tensorLayoutNV<2> plane = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
  sliceTensorLayoutNV(plane, 0, 16);  // error: invalid-argument

  int element;
  tensorReadARM(grid, uint[](0, 0), element, gl_TensorOperandsOutOfBoundsValueARM, -1);
  tensorReadARM(grid, uint[](0), element);  // error: invalid-argument
  tensorWriteARM(grid, uint[](0, 0), 1.0);  // error: invalid-argument
  tensorSizeARM(grid, 2);                   // error: argument-out-of-range
}
