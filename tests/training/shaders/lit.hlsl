#define PI 3.14159265
#define SQUARE(x) ((x) * (x))
#define LIGHT_COUNT 4

struct Material { float3 albedo; float3 normal; float roughness; uint flags; };
struct Light { float4 position; float3 color; float radius; };
struct Pixel { float4 position : SV_Position; float3 world : POSITION; float2 uv : TEXCOORD0; };

cbuffer Scene : register(b0) { float4x4 view; float3 eye; Light lights[LIGHT_COUNT]; }
Texture2D<float4> textures[8] : register(t1);
SamplerState smooth : register(s2);
RWStructuredBuffer<uint> bins : register(u3);
//...

#ifndef PART_@
#define PART_@ 1
#define FLAG_@ (1u << 3)
static const float kGain@ = 0.@5f * PI;
struct Hit@ {
  float3 position;
  float distance;
  float3 along(float3 direction) { return position + direction * distance; }
};
cbuffer Tuning@ : register(b@, space1) { float4 tint@; int mode@; }

#if defined(SLOW_PATH) && LIGHT_COUNT > 8
// Skipped, as much of a real header is.
float3 reference@(float3 direction) {
  return normalize(direction) * 0.5 + 0.5;
}
#endif

template <typename T> T remap@(T value, T low, float scale) {
  return (value - low) * saturate(scale);
}

/* The share of microfacets that face
   the half vector. */
float distribution@(Material material, float3 halfway) {
  float alpha = SQUARE(material.roughness);
  float facing = max(dot(material.normal, halfway), 0.0);
  float spread = facing * facing * (alpha - 1.0) + 1.@;
  return alpha / (PI * pow(spread, 2.0));
}

uint hash@(uint seed, inout uint state) {
  state = (state ^ (seed >> 16)) * 0x45d9f3b + @;
  return (state & FLAG_@) != 0 ? state : ~state;
}

float3 radiance@(Material material, float3 position, float exposure) {
  float3 toEye = normalize(eye - position);
  float3 sum = float3(0.0, 0.0, 0.0);
  for (int index = 0; index < LIGHT_COUNT; ++index) {
    Light light = lights[index];
    float3 toLight = light.position.xyz - position;
    float falloff = clamp(1.0 - length(toLight) / light.radius, 0.0, 1.0);
    if (falloff <= 0.001 || material.flags == 0) {
      continue;  // Out of reach.
    } else {
      toLight = cross(toLight, material.normal).yzx;
    }
    sum += light.color * falloff * distribution@(material, normalize(toLight + toEye)) * float(index + 1);
  }
  return lerp(material.albedo, remap@(sum, toEye, exposure), smoothstep(0.0, kGain@, remap@(exposure, 0.5f, 1.0)));
}

float4 layer@(Pixel pixel) {
  Material material = (Material)0;
  material.albedo = textures[@ % 8].Sample(smooth, pixel.uv).rgb;
  material.normal = mul((float3x3)view, textures[1].SampleLevel(smooth, pixel.uv * 2.0, 0).xyz * 2.0 - 1.0);
  material.roughness = abs(sin(pixel.uv.x));
  uint state = (uint)pixel.position.x;
  material.flags = hash@(bins[@], state);
  Hit@ hit = {pixel.world, -pixel.uv.y};
  [branch] switch (mode@) {
    case 0: hit.position.xy *= 0.5; break;
    default: InterlockedAdd(bins[0], 1); break;
  }
  return tint@ * float4(radiance@(material, hit.along(eye), hit.distance), 1.0);
}
#endif
//...

float4 main(Pixel pixel) : SV_Target {
  float4 color = 0;
//...
  color += layer@(pixel);
//...
  return color;
}
