// args: -T ps_6_0 -fvk-use-dx-layout
cbuffer Padded {
  row_major float3x2 byRows;
  float inPadding;  // error: spirv-unsupported
}
cbuffer Tight {
  column_major float2x3 byColumns;
  float behind;
}
float4 main() : SV_Target { return inPadding + behind; }
