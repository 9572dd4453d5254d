#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinate;

layout(binding = 0) uniform Camera {
  mat4 projection;
  mat4 view;
  vec4 sun;
} camera;
layout(push_constant) uniform Placement { mat4 model; } placement;

layout(location = 0) out vec3 viewNormal;
layout(location = 1) out vec3 toSun;
layout(location = 2) out vec2 uv;
out gl_PerVertex { vec4 gl_Position; };

void main() {
  vec4 seen = camera.view * placement.model * vec4(position.xyz, 1.0);
  viewNormal = mat3(camera.view) * normal;
  toSun = camera.sun.xyz - seen.xyz;
  uv = coordinate + vec2(gl_VertexIndex & 1, (gl_VertexIndex << 1) & 2) * 0.001f;
  gl_Position = camera.projection * seen;
}
