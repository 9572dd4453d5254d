#version 450
// options: --stage=vert --target-env=opengl
struct Light { vec3 direction; float power; };
const mat3 diagonal = mat3(2);
const float powers[] = float[](1, 2, diagonal[2][2]);
const Light lights[][1] = {{Light(vec3(0), 1)}, {{{1, 2, 3}, 2}}};
float sized[powers.length() + lights.length() + int(lights[1][0].power)];
void main() {
  float last = sized[6];
  float beyond = sized[7];           // error: index-out-of-range
  vec4 parts = vec4(1, vec2(2), true);
  vec4 columns = vec4(mat2(parts));
  vec3 few = vec3(1, 2);             // error: invalid-constructor
  vec2 many = vec2(1, 2, 3);         // error: invalid-constructor
  mat3 mixed = mat3(mat2(1), 1);     // error: invalid-constructor
  Light dark = Light(vec3(0));       // error: invalid-constructor
  float number = float(dark);        // error: invalid-constructor
  float pair[2] = float[2](1);       // error: invalid-constructor
  vec2 listed = {1, 2, 3};           // error: invalid-initializer
  float single = {1};                // error: invalid-initializer
  const float unset;                 // error: invalid-initializer
}
