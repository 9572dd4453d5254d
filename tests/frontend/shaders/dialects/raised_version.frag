#version 120
// options: --target-env=opengl --default-version=330compatibility --dialect=raises-version
flat varying mat2 turn;
void main() {
  gl_FragDepth = inverse(turn)[0].x;
  gl_FragDepth = fma(1.0, 2.0, 3.0);  // error: needs-version
}
