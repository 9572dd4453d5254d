// args: -T ps_6_0 --target-env=d3d
void main([[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B) {}  // error: spirv-unsupported
