// args: -T ms_6_5 --target-env=vulkan1.1
// args: -T ms_6_5 --target-env=vulkan1.2 -fvk-invert-y
// has: OutputVertices 3
// has: OpDecorate %out_TINT PerPrimitive
// has: BuiltIn ClipDistance
struct Vertex { float4 position : SV_Position; float2 clip : SV_ClipDistance; };
struct Primitive { float3 tint : TINT; };
struct Payload { float scale; };

void place(out vertices Vertex corners[3], uint id, float scale) {
  corners[id].position.xy = scale;
  corners[id].clip.y = 1;
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint id : SV_GroupIndex, in payload Payload shared_, out vertices Vertex corners[3],
          out primitives Primitive faces[1], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  place(corners, id, shared_.scale);
  faces[0] = (Primitive)1;
  triangles[0] = uint3(0, 1, 2);
}
