#version 420
// options: --stage=frag --target-env=opengl
layout(binding = 0) uniform atomic_uint first;
layout(binding = 0) uniform atomic_uint next[2];
layout(binding = 0, offset = 8) uniform atomic_uint overlaps;  // error: overlapping-layout
layout(binding = 1, offset = 2) uniform atomic_uint crooked;   // error: invalid-layout
layout(binding = 0, offset = 4) uniform atomic_uint;
layout(binding = 0) uniform atomic_uint inherits;              // error: overlapping-layout
uniform atomic_uint unbound;                                   // error: missing-layout
void main() {
  atomic_uint local;                                           // error: missing-qualifier
}
