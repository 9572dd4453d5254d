#version 330
// options: --target-env=opengl
// A function of another version, extension or stage says which it needs.
uniform sampler2D colours;

// A name that only later versions reserve is free.
int bitCount(int bits) { return bits & 1; }

void main() {
  bitCount(3);
  texture2D(colours, vec2(0));
  textureQueryLevels(colours);     // error: needs-version
  subgroupAdd(1.0);                // error: missing-extension
  dFdx(1.0);                       // error: wrong-stage
  texture(colours, vec2(0), 1.0);  // error: wrong-stage
  EmitVertex();                    // error: wrong-stage
  texture(colours, vec3(0));       // error: no-matching-overload
}
