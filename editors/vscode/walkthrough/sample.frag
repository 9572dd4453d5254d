// Press Ctrl+K G to see the picture, and Ctrl+K V to see the SPIR-V. Then change a number.
// Click a pixel of the picture to see its values on these lines.

float ripple(vec2 point, vec2 centre) {
  float radius = distance(point, centre);
  return sin(40.0 * radius - 3.0 * iTime) / (1.0 + 12.0 * radius);
}

void mainImage(out vec4 colour, vec2 pixel) {
  vec2 point = (pixel - 0.5 * iResolution.xy) / iResolution.y;
  float height = ripple(point, vec2(-0.3, 0.1)) + ripple(point, vec2(0.35, -0.15));
#ifdef NIGHT
  vec3 water = vec3(0.02, 0.04, 0.15);  // This branch is dimmed, and checked all the same.
#else
  vec3 water = vec3(0.05, 0.45, 0.65);
#endif
  colour = vec4(water + 0.6 * height, 1.0);
}
