// args: -T cs_6_0
// has: OpConstant %ulong 4294967296
// lacks: OpSConvert
RWStructuredBuffer<uint64_t> totals;
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { totals[0] += id > 0 ? 0x100000000 : 0; }
