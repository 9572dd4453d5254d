#version 450
// An atomic operation requires the capability of its type, and only that.
// args: --target-env=vulkan1.1
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Totals { float weight; uint64_t greatest; };
layout(binding = 1, r32i) uniform iimage2D counts;

void main() {
  // has: OpCapability AtomicFloat32AddEXT
  // lacks: AtomicFloat64AddEXT
  atomicAdd(weight, 1.0);
  // has: OpAtomicUMax
  // has: OpCapability Int64Atomics
  atomicMax(greatest, 1ul);
  // has: OpImageTexelPointer
  // has: OpAtomicCompareExchange * %int_9 %int_7
  imageAtomicCompSwap(counts, ivec2(0), 7, 9);
}
