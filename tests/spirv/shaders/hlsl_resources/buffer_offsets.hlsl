// args: -T vs_6_0
// has: OpMemberDecorate %Placed* 0 Offset 36
// has: OpMemberDecorate %Placed* 1 Offset 0
// has: OpMemberDecorate %Pushed 1 Offset 4
// has: OpMemberDecorate %Pushed 2 Offset 64
// has: OpMemberDecorate %Pushed 2 RowMajor
cbuffer Placed { float late : packoffset(c2.y); float4 early : packoffset(c0); };
struct Pushed { float first; float3 packed; [[vk::offset(64)]] float4x4 transform; };
[[vk::push_constant]] Pushed pushed;

float4 main() : SV_Position { return mul(pushed.transform, early * late); }
