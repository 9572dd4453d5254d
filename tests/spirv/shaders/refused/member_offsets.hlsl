// args: -T ps_6_0
cbuffer Mixed {
  float4 placed;
  float4 onTop : packoffset(c0);  // error: spirv-unsupported
}
struct Odd {
  [[vk::offset(1)]] float value;  // error: spirv-unsupported
};
struct Huge {
  float4 values[1000000000];  // error: spirv-unsupported
};
ConstantBuffer<Odd> odd;
ConstantBuffer<Huge> huge;
float4 main() : SV_Target { return placed + odd.value + huge.values[0]; }
