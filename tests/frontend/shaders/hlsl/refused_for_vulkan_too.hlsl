// options: -T ps_6_1 --target-env=vulkan1.2
struct Flags { bool isLit : 1; };
struct Inputs { Texture2D image; StructuredBuffer<float> weights; };
Inputs inputs;  // warning: refused-by-dxc

[[vk::constant_id(0)]]  // warning: refused-by-dxc
const double scale = 1;

[[vk::ext_builtin_input(24)]] static const uint3 groups;
[[vk::ext_builtin_output(24)]] static uint3 moreGroups;  // warning: refused-by-dxc

[[vk::ext_decorate_id(27, 13)]]  // warning: refused-by-dxc
float half_of(float value) { return value / 2; }

StructuredBuffer<Flags> fine;
cbuffer Tiles { int2x3 corners; };  // warning: refused-by-dxc
float atFirst(float value) { return GetAttributeAtVertex(value, 0); }  // warning: refused-by-dxc
float atSecond(nointerpolation float value) { return GetAttributeAtVertex(value, 1); }
uint sampleCount() { return GetRenderTargetSampleCount(); }  // warning: refused-by-dxc
uint highest(uint64_t bits) { return firstbithigh(bits); }  // warning: refused-by-dxc

float4 main(float smooth : SMOOTH, float covered : SV_InnerCoverage,  // warning: refused-by-dxc
            nointerpolation bool isFront : FRONT) : SV_Target {
  Flags flags = (Flags)0;  // warning: refused-by-dxc
  atSecond(smooth);  // warning: may-fail-validation
  return GetAttributeAtVertex(isFront, 0) + flags.isLit;  // warning: refused-by-dxc
}
