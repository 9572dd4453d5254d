#version 420 core
// options: --stage=frag --target-env=opengl
varying vec2 old;                    // error: removed-feature
out vec4 colour;
void main() {
  colour = gl_Color;                 // error: removed-feature
  gl_FragColor = colour;             // error: removed-feature
  colour.x = gl_VertexID;            // error: wrong-stage
  colour.y = gl_SubgroupSize;        // error: missing-extension
  gl_FragCoord.x = 0;                // error: not-assignable
}
