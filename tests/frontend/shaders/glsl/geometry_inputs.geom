#version 450
// options: --stage=geom --target-env=opengl
in vec4 early[];
in vec4 single;                        // error: invalid-declaration
int tooEarly() { return early.length(); }  // error: unsized-array
layout(triangles) in;
layout(lines) in;                      // error: conflicting-layout
layout(line_strip, max_vertices = 2) out;
layout(max_vertices = 3) out;          // error: conflicting-layout
layout(triangle_strip) in;             // error: invalid-layout
in vec4 late[];
in vec4 wrong[2];                      // error: conflicting-layout
float three[gl_in.length() + early.length() - late.length()];
void main() {
  for (int vertex = 0; vertex < 3; ++vertex) {
    gl_Position = gl_in[vertex].gl_Position + early[vertex] * three[2];
  }
  gl_in[3];                            // error: index-out-of-range
}
