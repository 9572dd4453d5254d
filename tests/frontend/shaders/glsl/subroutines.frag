#version 400
// options: --stage=frag --target-env=opengl
subroutine vec4 Shade(vec3 normal);
subroutine(Shade) vec4 lit(vec3 normal) { return vec4(normal, 1); }
subroutine(Shade) vec4 wrong(float level) { return vec4(level); }  // error: invalid-subroutine
subroutine(lit) vec4 stray(vec3 normal) { return vec4(0); }        // error: invalid-subroutine
subroutine uniform Shade chosen;
subroutine uniform Shade table[2];
out vec4 colour;
void main() {
  colour = chosen(vec3(0)) + table[1](vec3(1)) + lit(vec3(2));
  chosen(1, 2);                        // error: no-matching-overload
}
