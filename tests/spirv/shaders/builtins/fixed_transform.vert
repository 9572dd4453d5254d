#version 120
// ftransform() is the product of the fixed-function matrix and the vertex.
// args: --target-env=opengl
// has: OpMatrixTimesVector
void main() {
  gl_Position = ftransform();
}
