// args: -T cs_6_0 -fvk-t-shift 10 all -fvk-t-shift 20 1
// has: OpDecorate %explicit_ Binding 0
// has: OpDecorate %shifted Binding 12
// has: OpDecorate %otherSpace Binding 21
// has: OpDecorate %otherSpace DescriptorSet 1
// has: OpDecorate %_Globals Binding 2
// has: OpDecorate %counted Binding 3
// has: OpDecorate %appended Binding 4
// has: OpDecorate %appended_counter Binding 5
// has: OpDecorate %counted_counter Binding 6
Texture2D unused;
float scale;
RWStructuredBuffer<float> counted;
AppendStructuredBuffer<float> appended;
[[vk::binding(0)]] Buffer<float> explicit_ : register(t7);
Buffer<float> shifted : register(t2);
Buffer<float> otherSpace : register(t1, space1);

[numthreads(1, 1, 1)]
void main() {
  counted[counted.IncrementCounter()] = scale;
  appended.Append(explicit_[0] + shifted[0] + otherSpace[0]);
}
