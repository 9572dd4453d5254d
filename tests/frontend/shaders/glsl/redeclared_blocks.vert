#version 450
// options: --stage=vert --target-env=opengl
out gl_PerVertex {
  invariant vec4 gl_Position;
  float gl_ClipDistance[2];
  vec4 extra;                          // error: no-such-member
};
out gl_PerVertex { vec4 gl_Position; };  // error: redeclaration
out vec4 colour;
void write() { colour = vec4(0); }
invariant colour;                      // error: invalid-redeclaration
void main() {
  gl_ClipDistance[gl_VertexID] = gl_Position.x;
  gl_ClipDistance[2] = 0;              // error: index-out-of-range
  gl_PointSize = 1;                    // error: undeclared-name
}
