// args: -T cs_6_0 --target-env=vulkan1.3
// has: OpCopyObject %_ptr_Workgroup_float
template <typename T>
using Shared = const vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 4> >, T>;
template <typename T> [[vk::ext_instruction(83)]] Shared<T> addressOf([[vk::ext_reference]] T place);
template <typename T> [[vk::ext_instruction(61)]] T read(Shared<T> pointer);

groupshared float tile;
RWStructuredBuffer<float> results;

[numthreads(1, 1, 1)]
void main() { results[0] = read(addressOf(tile)); }
