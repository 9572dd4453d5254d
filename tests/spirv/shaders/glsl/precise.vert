#version 450
// count 3: NoContraction
layout(location = 0) in vec4 a;
layout(location = 0) out float other;
precise gl_Position;
void main() {
  vec4 feeds = a * a;
  other = a.x * a.y + a.z;
  gl_Position = feeds * a + a;
}
