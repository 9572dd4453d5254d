precision highp float;
#pragma glslify: soften = require(./ease)
void main() {
  gl_FragColor = vec4(soften(0.5));
  gl_FragColor = soften(0.5);  // error: type-mismatch
}
