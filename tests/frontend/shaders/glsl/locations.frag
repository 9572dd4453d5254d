#version 450
// options: --stage=frag --target-env=vulkan1.0
layout(location = 0) in mat3 basis;
layout(location = 2) in vec4 inside;                   // error: overlapping-layout
layout(location = 3) in vec2 low;
layout(location = 3, component = 2) in vec2 high;
layout(location = 4) in float real;
layout(location = 4, component = 1) flat in int whole; // error: overlapping-layout
layout(location = 5, component = 2) in vec3 spills;    // error: invalid-layout
layout(location = 6, component = 1) flat in double odd;  // error: invalid-layout
layout(location = 7) flat in dvec3 wide;
layout(location = 8, component = 2) flat in double rest;
in vec4 unplaced;                                      // error: missing-layout
layout(location = 10) in Placed { vec4 first; layout(location = 20) vec4 second; vec4 third; };
layout(location = 21) in vec4 behind;                  // error: overlapping-layout
in Partial { layout(location = 30) vec4 has; vec4 lacks; };  // error: missing-layout
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 weight;
layout(location = -1) out vec4 negative;               // error: invalid-layout
layout(location) out vec4 valueless;                   // error: invalid-layout
layout(locaton = 3) out vec4 misspelt;                 // error: invalid-layout
void main() {}
