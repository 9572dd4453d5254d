#version 300 es
// options: --stage=frag --target-env=opengl
precision mediump float;
in int index;                        // error: missing-qualifier
flat in uint counted;
in bool visible;                     // error: invalid-type
out vec4 first;                      // error: missing-layout
layout(location = 1) out vec4 others[2];
layout(location = 4) out mat2 matrix;  // error: invalid-type
uniform sampler2D layers[2];
uniform float scale = 1.0;           // error: needs-version
float derived = scale;               // error: missing-extension
float unsized[];                     // error: unsized-array
float sin(int angle);                // error: invalid-redeclaration
void main() {
  float converted = 1;               // error: type-mismatch
  first = texture(layers[counted], vec2(0));  // error: needs-version
  others[counted] = first;           // error: needs-version
  float listed[2] = {1.0, 2.0};      // error: needs-version
  float nested[2][2];                // error: needs-version
}
