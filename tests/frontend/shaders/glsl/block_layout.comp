#version 450
// options: --stage=comp --target-env=vulkan1.0
layout(binding = 0) uniform Reordered { layout(offset = 16) vec4 second; layout(offset = 0) vec4 first; };
layout(binding = 1) uniform Crooked { layout(offset = 4) vec4 crooked; };       // error: invalid-layout
layout(binding = 2) buffer Crowded { vec4 one; layout(offset = 8) float two; }; // error: overlapping-layout
layout(binding = 3) buffer Odd { layout(align = 3) float odd; };                // error: invalid-layout
layout(binding = 4, std430) uniform Tight { float tight[2]; };                  // error: missing-extension
layout(binding = 5, packed) uniform Packed { float squeezed; };                 // error: wrong-target
layout(binding = 6) uniform Opaque { sampler2D image; };                        // error: invalid-type
layout(binding = 7) uniform Reordered { float again; };                         // error: redeclaration
uniform Unbound { float unbound; };                                             // error: missing-layout
layout(push_constant) uniform Push { float pushed; };
layout(push_constant) uniform Second { float more; };                           // error: conflicting-layout
uniform float loose;                                                            // error: needs-block
buffer float stray;                                                             // error: needs-block
float Push;                                                                     // error: redeclaration
void main() {}
