// args: -T cs_6_0
// count 2: OpImageWrite
// count 1: OpImageRead
// count 2: OpImageTexelPointer
// has: OpAtomicSMax
// has: OpAtomicCompareExchange
RWTexture2D<float4> colour;
RWTexture3D<int> depths;
RWBuffer<uint> owners;

[numthreads(1, 1, 1)]
void main(uint3 at : SV_DispatchThreadID) {
  colour[at.xy] = 1;
  colour[at.yx].g = 2;
  InterlockedMax(depths[at].r, 3u);
  InterlockedCompareStore(owners[at.x], 0, at.y);
}
