#version 450
// options: --stage=vert --target-env=opengl
float silent() {}                      // error: return-mismatch
void reads(const float value);
void reads(float value) {}             // error: conflicting-declaration
void replaces(out sampler2D image) {}  // error: invalid-qualifier
void holds(void nothing) {}            // error: invalid-type
int main(int count) { return count; }  // error: invalid-entry-point
uniform float exp;
void main() {
  exp(1.0);                            // error: not-callable
  discard;                             // error: wrong-stage
  switch (gl_VertexID) { case 0: break; }
}
