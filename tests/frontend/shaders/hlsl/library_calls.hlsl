// options: -T cs_6_0 --target-env=d3d
struct Packed { uint low : 4; };
struct Holder { Texture2D held; };
groupshared uint counter;
groupshared float level;
groupshared Packed packed;
static uint own;
RWByteAddressBuffer bytes;
StructuredBuffer<uint> constants;
Texture2D<uint> ids;
SamplerState filter;

void bump(inout uint destination) { InterlockedAdd(destination, 1); }
uint4 neverCalled(uint value) { return WaveMatch(value); }

[numthreads(1, 1, 1)]
void main() {
  uint local;
  bump(counter);
  InterlockedExchange(level, 1, level);
  InterlockedAdd(level, 1);            // error: no-matching-overload
  InterlockedAdd(local, 1);            // error: invalid-argument
  InterlockedAdd(own, 1);              // error: invalid-argument
  InterlockedOr(packed.low, 1);        // error: invalid-argument
  InterlockedAdd(constants[0], 1);     // error: not-assignable
  bytes.Load<Holder>(0);               // error: invalid-argument
  WaveActiveBitAnd(level);             // error: no-matching-overload
  WaveMatch(counter);                  // error: needs-version
  ids.SampleLevel(filter, 0.5, 0);     // error: needs-version
  clip(level);                         // error: wrong-stage
}
