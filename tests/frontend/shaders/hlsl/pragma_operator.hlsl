// options: -T ps_6_0 --target-env=d3d
#define PRAGMA(words) _Pragma(#words)
#define QUIET PRAGMA(dxc diagnostic push) PRAGMA(dxc diagnostic ignored "-Wconversion")

QUIET
float2 quiet(float3 wide) { return wide; }
_Pragma("dxc diagnostic pop")
float2 loud(float3 wide) { return wide; }  // warning: implicit-truncation

_Pragma("pack_matrix(row_major)")
cbuffer Rows {
  float4x2 tall : packoffset(c0);
  float4 under : packoffset(c2);  // error: overlapping-members
};

_Pragma  // error: malformed-directive
float4 main() : SV_Target { _Pragma("anything else") return 0; }
