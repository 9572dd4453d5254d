// options: -T cs_6_0 -HV 202x --target-env=d3d
groupshared float4 tile;

float pick(groupshared float4 value) { return value.x; }
float2 pick(inout float4 value) { return value.xy; }
void both(inout groupshared float value);  // error: invalid-qualifier
void keep(groupshared float value) {}
export void send(groupshared float value) {}  // error: invalid-qualifier

[numthreads(1, 1, 1)]
void main() {
  float4 own = 1;
  float fromShared = pick(tile);
  tile.x = fromShared + pick(own).y;
  keep(fromShared);  // error: invalid-argument
}
