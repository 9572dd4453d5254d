#version 120
// options: --stage=frag --target-env=opengl
void main() {
  gl_FragColor = vec4(0);
  gl_FragData[1] = vec4(0);            // error: conflicting-outputs
}
