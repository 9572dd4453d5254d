// args: -T cs_6_8
// has: OpControlBarrier %uint_2 %uint_2 %uint_264
// has: OpControlBarrier %uint_2 %uint_1 %uint_2376
// has: OpMemoryBarrier %uint_1 %uint_2120
// count 1: OpMemoryBarrier
RWByteAddressBuffer bytes;

[numthreads(8, 1, 1)]
void main() {
  GroupMemoryBarrierWithGroupSync();
  Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
  Barrier(bytes, DEVICE_SCOPE);
  Barrier(UAV_MEMORY, 0);
}
