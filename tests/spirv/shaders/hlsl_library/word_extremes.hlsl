// args: -T cs_6_0
// count 2: OpAtomicUMax
// count 2: OpAtomicSMin
RWByteAddressBuffer bytes;
static const int kSigned = 5;

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) {
  bytes.InterlockedMax(0, 42);
  bytes.InterlockedMax(0, index);
  bytes.InterlockedMin(0, -1);
  bytes.InterlockedMin(0, kSigned);
}
