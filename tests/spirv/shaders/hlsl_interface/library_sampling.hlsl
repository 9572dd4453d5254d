// args: -T lib_6_3 --target-env=vulkan1.2
// count 2: BuiltIn FragCoord
// count 1: OpDecorate * Sample
[shader("pixel")] float4 perPixel(float4 position : SV_Position) : SV_Target { return position; }
[shader("pixel")] float4 perSample(sample float4 position : SV_Position) : SV_Target { return position; }
