// args: -T ps_6_0
float4 main(bool flags[200000000] : FLAGS) : SV_Target { return flags[1]; }  // error: module-too-large
