#version 450
// A reduction's instruction follows from its element type.
// args: --target-env=vulkan1.1
// has: OpGroupNonUniformUMin %v2uint * InclusiveScan
// has: OpGroupNonUniformLogicalXor %bool * Reduce
// has: OpGroupNonUniformFAdd %float * ClusteredReduce
// has: OpCapability GroupNonUniformArithmetic
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(binding = 0) buffer Values { uvec2 pair; float real; };

void main() {
  pair = subgroupInclusiveMin(pair);
  real = subgroupXor(real > 0) ? subgroupClusteredAdd(real, 4) : 0;
}
