#version 330
// options: --stage=vert --target-env=opengl
invariant flat centroid out highp vec4 ordered;
out flat vec4 late;                  // error: qualifier-order
flat invariant out vec4 later;       // error: qualifier-order
highp out vec4 early;                // error: qualifier-order
flat smooth out vec4 twoWays;        // error: invalid-qualifier
flat flat out vec4 twice;            // error: invalid-qualifier
in out vec4 both;                    // error: invalid-qualifier
flat in vec4 attributeValue;         // error: invalid-qualifier
invariant in vec4 position;          // error: invalid-qualifier
centroid uniform vec4 tint;          // error: invalid-qualifier
layout(std140) layout(row_major) uniform Matrices { mat4 view; };  // error: needs-version
void takes(in const float value) {}  // error: qualifier-order
void gives(const out float value) {} // error: invalid-qualifier
void main() {
  uniform float local;               // error: invalid-qualifier
}
