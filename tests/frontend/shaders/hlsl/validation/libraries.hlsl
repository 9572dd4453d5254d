// options: -T lib_6_5 --target-env=d3d
struct Material { Texture2D albedo; float gloss; };
ConstantBuffer<Material> materials[4];  // error: refused-by-dxc

float shade(Texture2D image);  // warning: may-fail-validation
Texture2D sky;
RaytracingAccelerationStructure scene;

[shader("raygeneration")]
[RootSignature("SRV(t0)")]  // error: wrong-stage
void trace() {
  shade(sky);
  RayQuery<0, 1> query;  // error: needs-version
  RayQuery<0> plain;
  RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> forced;  // error: invalid-template-argument
  plain.TraceRayInline(scene, 0x400, 0, (RayDesc)0);  // error: invalid-argument
}

[shader("vertex")]
[clipplanes(materials[0].gloss)]  // error: invalid-attribute
float2 place() : TEXCOORD { return 0; }
