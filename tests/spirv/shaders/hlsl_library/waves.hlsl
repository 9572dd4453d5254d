// args: -T cs_6_7 --target-env=vulkan1.1
// count 4: OpGroupNonUniformAllEqual
// count 2: OpGroupNonUniformPartition
// has: OpGroupNonUniformSMin * Reduce
// has: OpGroupNonUniformFMul * ExclusiveScan
// has: OpGroupNonUniformIAdd * PartitionedExclusiveScan
// has: OpGroupNonUniformQuadAnyKHR
// has: OpGroupNonUniformShuffle
// count 1: OpGroupNonUniformQuadBroadcast
// has: BuiltIn SubgroupLocalInvocationId
RWStructuredBuffer<float2x2> values;

[numthreads(32, 1, 1)]
void main() {
  const uint lane = WaveGetLaneIndex();
  const float2x2 value = values[lane];
  const uint4 group = WaveMatch(value[0]);
  values[0][0] = QuadReadLaneAt(value[0], 1) + QuadReadLaneAt(value[1], lane & 1);
  values[lane] = WaveActiveAllEqual(value) * WavePrefixProduct(value) + WaveActiveMin((int)lane) +
                 WaveMultiPrefixSum(lane, group) + WaveMultiPrefixCountBits(QuadAny(lane > 1), group);
}
