#version 420
// options: --stage=vert --target-env=opengl
out highp flat invariant vec4 colour;
layout(std140) uniform layout(row_major) Matrices { mat4 view; };
void takes(in const float value, in out float changed) { changed = value; }
void main() {
  const float copy = view[0][0];
  vec2 pair = {copy, 2};
  colour = copy.xxxx * pair.length();
}
