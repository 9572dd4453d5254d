#version 120
uniform sampler2D noisetex;
flat varying float noise;
void main() {
  noise = texelFetch2D(noisetex, ivec2(gl_VertexID), 0).a;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vaPosition + vaNormal, 1.0);
}
