#version 300 es
// options: --stage=frag --target-env=opengl
mediump float qualified;
int hasDefault;
uniform sampler2D hasDefaultToo;
uniform sampler3D volume;            // error: missing-precision
lowp bool flag;                      // error: invalid-qualifier
precision highp vec2;                // error: invalid-qualifier
void scoped() {
  precision highp float;
  float inside = 1.0;
}
float outside;                       // error: missing-precision
void kept(highp float value);
void kept(lowp float value) {}       // error: conflicting-declaration
void main() {}
