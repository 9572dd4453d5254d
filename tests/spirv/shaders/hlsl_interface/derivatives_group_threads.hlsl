// args: -T cs_6_6
// has: DerivativeGroupQuads
RWStructuredBuffer<float> values;

float slope(float value) { return ddx(value); }

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) { values[id.x] = slope(id.y); }
