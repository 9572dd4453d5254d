// args: -T vs_6_0 -fvk-invert-y
// count 1: BuiltIn ClipDistance
// count 1: BuiltIn CullDistance
// has: OpTypeArray %float %uint_5
// has: OpFNegate
float4 main(out float3 far : SV_ClipDistance1, out float2 near : SV_ClipDistance0, out float cull : SV_CullDistance)
    : SV_Position {
  far = 1;
  near = 2;
  cull = 3;
  return 4;
}
