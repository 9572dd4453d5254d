// args: -T cs_6_0
// count 3: OpAtomicIAdd
// has: OpImageTexelPointer
struct Counts { uint hits; uint misses; };
groupshared Counts groups[4];
RWStructuredBuffer<uint> totals;
RWTexture2D<uint> image;

void bump(inout uint destination) { InterlockedAdd(destination, 1); }
void countMiss(inout Counts counts) { bump(counts.misses); }

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  countMiss(groups[index]);
  bump(totals[index]);
  bump(image[uint2(index, 0)]);
}
