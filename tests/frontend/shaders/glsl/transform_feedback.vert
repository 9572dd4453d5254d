#version 440
// options: --stage=vert --target-env=opengl
layout(xfb_buffer = 1, xfb_stride = 32) out;
layout(xfb_offset = 0) out Captured { vec3 position; double weight; } captured;
layout(xfb_offset = 20) out float inside;                      // error: overlapping-layout
layout(xfb_offset = 12) out float inGap;
layout(xfb_buffer = 0, xfb_offset = 4) out double crooked;     // error: invalid-layout
layout(xfb_stride = 64) out float wider;                       // error: conflicting-layout
layout(xfb_buffer = 2) out Split { layout(xfb_buffer = 3) float elsewhere; };  // error: conflicting-layout
layout(xfb_buffer = 4) out;                                    // error: invalid-layout
layout(xfb_buffer = 3, xfb_stride = 8, xfb_offset = 4) out vec2 overflows;  // error: invalid-layout
void main() {}
