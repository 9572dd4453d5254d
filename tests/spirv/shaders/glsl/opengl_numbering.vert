#version 460
// args: --target-env=opengl-spirv --auto-map-bindings --auto-map-locations
// has: OpDecorate %single Binding 4
// has: XfbStride 16
layout(binding = 0) uniform sampler2D layers[4];
uniform sampler2D single;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out double wide;
layout(location = 1, xfb_buffer = 0, xfb_offset = 8) out float narrow;
void main() {
  wide = texture(layers[1], vec2(0)).x;
  narrow = texture(single, vec2(0)).x;
}
