// args: -T cs_6_0 --target-env=vulkan1.2
// has: OpTypeVector %float 3
// has: OpTypeArray %uint %uint_5
// has: OpExecutionMode %main DenormFlushToZero 32
using Triple = vk::SpirvType<23, 12, 4, float, vk::Literal<vk::integral_constant<uint, 3> > >;
using Five = vk::SpirvOpaqueType<28, uint, vk::integral_constant<uint, 5> >;

[numthreads(1, 1, 1)]
void main() {
  Triple triple;
  Five five;
  vk::ext_execution_mode(4460, 32);
}
