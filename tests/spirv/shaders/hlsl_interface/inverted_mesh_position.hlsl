// args: -T ms_6_5 --target-env=vulkan1.1 -fvk-invert-y
// count 3: OpFNegate
struct Vertex { float4 position : SV_Position; };
float4 start;
[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  corners[0].position = start;
  corners[0].position *= 0.5;
}
