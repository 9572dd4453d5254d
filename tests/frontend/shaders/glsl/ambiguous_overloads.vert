#version 330
// options: --stage=vert --target-env=opengl
void mixed(float first, int second) {}
void mixed(float first, float second) {}
void main() {
  mixed(1.0, 1);
  mixed(1, 1);                       // error: ambiguous-call
  uint converted = 1;                // error: type-mismatch
}
