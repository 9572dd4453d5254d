// args: -T cs_6_2 -enable-16bit-types --target-env=vulkan1.2
// has: OpCapability UniformAndStorageBuffer16BitAccess
cbuffer Pointers { vk::BufferPointer<float16_t> weight; }
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)] void main() { result[0] = weight.Get(); }
