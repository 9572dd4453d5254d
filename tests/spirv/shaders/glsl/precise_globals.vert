#version 460
// count 2: NoContraction
layout(location = 0) in vec4 offset;
layout(location = 0) out vec4 world;
layout(location = 1) out vec4 other;
precise gl_Position;
void main() {
  world = offset * offset + offset;
  other = offset * 3.0;
  gl_Position = world;
}
