// options: -T cs_6_6 --target-env=d3d
struct Light { float3 direction; };
Texture2D<float4> image;
Texture2DMS<float4> samples;
TextureCube<float4> sky;
RWTexture2D<float4> target;
StructuredBuffer<Light> lights;
RWStructuredBuffer<Light> results;
AppendStructuredBuffer<Light> list;
ConstantBuffer<Light> sun;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) {
  target[at] = image[at] + image.mips[1][at] + samples.sample[2][at];
  target[at].x += 1;
  results[0] = lights[1];
  Light copy = sun;
  Texture2D<float> bindless = ResourceDescriptorHeap[at.x];
  Buffer<uint> chosen = at.y > 0 ? ResourceDescriptorHeap[1] : ResourceDescriptorHeap[2];
  SamplerState filter = SamplerDescriptorHeap[0];
  SamplerState either = select(at.x > 0, filter, filter);
  RAY_FLAG flags = RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_OPAQUE;

  image[at] = 0;                                   // error: not-assignable
  lights[0].direction = 0;                         // error: not-assignable
  sun.direction = 0;                               // error: not-assignable
  target[at.x] = 0;                                // error: invalid-index
  copy = lights[at];                               // error: invalid-index
  copy = list[0];                                  // error: not-indexable
  target[at] = sky[at];                            // error: not-indexable
  target[at] = samples.mips[0][at];                // error: no-such-member
  SamplerState wrong = ResourceDescriptorHeap[0];  // error: type-mismatch
}
