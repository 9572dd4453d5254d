#version 450
// Products say which operands are signed, and tensor loads name their view and their decoder.
// args: --target-env=vulkan1.3
// has: OpCooperativeMatrixMulAddKHR * MatrixASignedComponentsKHR|MatrixCSignedComponentsKHR|MatrixResultSignedComponentsKHR
// has: OpCooperativeMatrixLoadTensorNV * TensorView|DecodeFunc
// has: OpCooperativeMatrixPerElementOp
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int data[]; };
layout(buffer_reference) buffer Packed { uint bits; };

uint decode(const in Packed block, const in uint blockCoord[2], const in uint coordInBlock[2]) {
  return block.bits >> coordInBlock[1];
}

int shift(const in uint row, const in uint column, const in int value, const in int by) {
  return value + by;
}

void main() {
  coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
  coopmat<uint, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
  coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> c;
  coopMatLoad(a, data, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  tensorLayoutNV<2> plane = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 8, 8);
  coopMatLoadTensorNV(b, data, 64, plane, createTensorViewNV(2, false, 1, 0), decode);
  coopMatPerElementNV(c, coopMatMulAdd(a, b, c), shift, 1);
  coopMatStore(c, data, 0, 8, gl_CooperativeMatrixLayoutColumnMajor);
}
