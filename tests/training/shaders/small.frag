#version 450

layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform samplerCube sky;
layout(constant_id = 0) const int kTaps = 4;

layout(location = 0) in vec3 viewNormal;
layout(location = 1) in vec3 toSun;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;

#define SHININESS 24.0

// A soft glow from the texels nearby.
vec3 glow(vec2 centre) {
  vec2 texel = 1.0 / vec2(textureSize(albedo, 0));
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < kTaps; tap++) {
    sum += textureLod(albedo, centre + texel * float(tap), 1.0).rgb;
  }
  return sum / kTaps;
}

void main() {
  vec4 base = texture(albedo, uv);
  if (base.a < 0.5) {
    discard;
  }
  vec3 n = normalize(viewNormal);
  vec3 bounce = reflect(-normalize(toSun), n);
  float shine = dot(n, toSun) > 0.0 ? pow(max(bounce.z, 0.0), SHININESS) : 0.0;
  color.rgb = mix(base.rgb * max(dot(n, toSun), 0.1), texture(sky, bounce).rgb, clamp(shine, 0.0, 1.0)) + glow(uv);
  color.a = 1.0;
}
