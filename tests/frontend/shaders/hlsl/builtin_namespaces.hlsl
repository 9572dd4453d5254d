// options: -T cs_6_6 --target-env=vulkan1.2
cbuffer Frame {
  namespace timing { float delta; }
}

void before(BufferPointer<float> pointer);  // error: unknown-type

using namespace vk;

[numthreads(1, 1, 1)]
void main() {
  RawBufferStore<float>(8, timing::delta);
  uint scope = DeviceScope;
  RayQuery<0> query = RayQuery<0>();
}
