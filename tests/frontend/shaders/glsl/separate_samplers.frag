#version 450
// options: --stage=frag --target-env=vulkan1.0
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform subpassInput previous;  // error: missing-layout
layout(location = 0) flat in int index;
layout(location = 0) out vec4 colour;
vec4 fetch(sampler2D image) { return texture(image, vec2(0)); }
void main() {
  colour = texture(sampler2D(pictures[0], nearest), vec2(0));
  sampler3D(pictures[0], nearest);                  // error: invalid-constructor
  fetch(sampler2D(pictures[0], nearest));           // error: invalid-constructor
  pictures[index];                                  // error: missing-extension
}
