// args: -T vs_6_0 -fvk-use-dx-layout
// has: OpMemberDecorate %Packed* 1 Offset 16
// has: OpMemberDecorate %Packed* 2 Offset 52
// has: ArrayStride 16
cbuffer Packed { float before; float1x3 row; float after; };

float4 main() : SV_Position {
  const float1x3 copy = row;
  return float4(copy[0] + row[0] + row._m01, after);
}
