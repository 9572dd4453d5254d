// args: -T cs_6_0 --target-env=vulkan1.2
// has: OpLoad %v2float * Aligned 8
// has: OpStore * Aligned 4
// has: OpTypeForwardPointer
// lacks: OpLoad %float * Aligned 16
struct Node;
typedef vk::BufferPointer<Node, 8> Link;
struct Node { Link next; float weight; };
struct Roots { Link first; vk::BufferPointer<float> total; uint64_t address; };
[[vk::push_constant]] Roots roots;

[numthreads(1, 1, 1)]
void main() {
  float sum = vk::RawBufferLoad<float2>(roots.address, 8).y + roots.total.Get();
  for (Link link = roots.first; (uint64_t)link != 0; link = link.Get().next) {
    sum += link.Get().weight;
  }
  vk::RawBufferStore(roots.address, sum);
}
