// options: -T cs_6_0 -E Step --fxc
RWStructuredBuffer<float> heights;
float Step(float height) { return height * 0.5; }
[numthreads(64, 1, 1)]
void Step(uint3 id : SV_DispatchThreadID) { heights[id.x] = Step(heights[id.x]); }  // warning: refused-by-dxc
