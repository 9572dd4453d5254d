#version 450
// The overload follows from the arguments' shape and from the best conversion of their components.
layout(binding = 0) uniform isampler2DArray layers;
layout(binding = 1) uniform samplerCubeShadow shadows;
layout(binding = 2) uniform texture2D plain;

void main() {
  int whole = max(1, 2);
  uint unsignedWins = max(1, 2u);
  float integersWiden = sqrt(2);
  vec3 bounded = clamp(vec3(0), 0, 1);
  float narrow = max(1.0, 2.0lf);  // error: type-mismatch
  min(vec2(0), vec3(0));           // error: no-matching-overload
  lessThan(1.0, 2.0);              // error: no-matching-overload
  abs(true);                       // error: no-matching-overload
  inverse(mat2x3(1));              // error: no-matching-overload
  modf(1.5, 2.0);                  // error: not-assignable

  ivec4 texel = texture(layers, vec3(0));
  ivec3 extents = textureSize(layers, 0);
  float lit = texture(shadows, vec4(0));
  ivec2 face = textureSize(shadows, 0);
  texelFetch(plain, ivec2(0), 0);  // error: missing-extension
}
