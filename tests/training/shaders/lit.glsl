#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "include/scene.glsl"
layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;
//...

#ifndef PART_@
#define PART_@ 1
#define FLAG_@ (1u << 3)
const float kGain@ = 0.@5 * PI;
struct Hit@ { vec3 point; float distance; };
layout(set = 1, binding = @) uniform Tuning@ { vec4 tint; int mode; } tuning@;
layout(set = 2, binding = @, std140) uniform Settings@ { SETTINGS(DECLARE_SETTING) } settings@;
layout(set = 3, binding = @, rgba16f) uniform writeonly image2D target@;

#if defined(SLOW_PATH) && LIGHT_COUNT > 8
// Skipped, as much of a real header is.
vec3 reference@(vec3 direction) {
  return normalize(direction) * 0.5 + 0.5;
}
#endif

/* The share of microfacets that face
   the half vector. */
float distribution@(Material material, vec3 halfway) {
  float alpha = SQUARE(material.roughness);
  float facing = max(dot(material.normal, halfway), 0.0);
  float spread = facing * facing * (alpha - 1.0) + 1.@;
  return alpha / (PI * pow(spread, 2.0));
}

uint hash@(uint seed, inout uint state) {
  state = (state ^ (seed >> 16)) * 0x45d9f3bu + @u;
  return (state & FLAG_@) != 0u ? state : ~state;
}

vec3 radiance@(Material material, vec3 position, float exposure) {
  vec3 toEye = normalize(scene.eye - position);
  vec3 sum = vec3(0.0);
  for (int index = 0; index < LIGHT_COUNT; ++index) {
    Light light = scene.lights[index];
    vec3 toLight = light.position.xyz - position;
    float falloff = clamp(1.0 - length(toLight) / light.radius, 0.0, 1.0);
    if (falloff <= 0.001 || material.flags == 0u) {
      continue;  // Out of reach.
    } else {
      toLight = cross(toLight, material.normal).yzx;
    }
    sum += light.color * falloff * distribution@(material, normalize(toLight + toEye)) * float(index + 1);
  }
  return mix(material.albedo, sum * exposure, smoothstep(0.0, kGain@, exposure));
}

#define WEIGHT_@(x) (AS_REAL(x) / AS_REAL(SAMPLE_COUNT))
REAL3 blend@(REAL3 first, REAL3 second, int index) { return first + (second - first) * WEIGHT_@(index); }

// Not called, as most of a real header is not.
void resolve@(ivec2 pixel, out f16vec2 narrow) {
  const ivec2 last = settings@.setting_extent - ivec2(1);
  if (any(greaterThan(pixel, last))) {
    return;
  }
  vec4 texel = texelFetch(textures[nonuniformEXT(pixel.x & 7)], min(pixel, last), 0);
  narrow = f16vec2(unpackHalf2x16(floatBitsToUint(texel.w)));
  imageStore(target@, pixel, settings@.setting_projection * sqrt(texel) * exp2(settings@.setting_exposure));
}

vec4 layer@(vec2 coordinate) {
  Material material;
  material.albedo = texture(textures[@ % 8], coordinate).rgb;
  material.normal = mat3(scene.view) * (textureLod(textures[1], coordinate * 2.0, 0.0).xyz * 2.0 - 1.0);
  material.roughness = abs(sin(coordinate.x));
  uint state = uint(gl_FragCoord.x);
  material.flags = hash@(bins[@], state);
  Hit@ hit = Hit@(worldPosition, -coordinate.y);
  switch (tuning@.mode) {
    case 0: hit.point.xy *= 0.5; break;
    default: atomicAdd(bins[0], 1u); break;
  }
  return tuning@.tint * vec4(radiance@(material, hit.point, hit.distance), 1.0);
}
#endif
//...

void main() {
  color = vec4(0.0);
//...
  color += layer@(uv);
//...
}
