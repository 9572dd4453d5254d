void voxy_emitFragment(VoxyFragmentParameters parameters) {
  vec2 corner = vec2(near, BIOME_PLAINS);
  vec2 size = vec2(1.0);
  gl_FragDepth = corner.x + size.z;  // error: swizzle-out-of-range
}
