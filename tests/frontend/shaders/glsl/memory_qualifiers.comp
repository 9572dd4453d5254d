#version 450
// options: --stage=comp --target-env=opengl
layout(local_size_x = 1) in;
readonly buffer Source { float source[]; };
writeonly buffer Target { float target[]; };
layout(rgba8) readonly uniform image2D picture;
layout(rgba8) uniform iimage2D mismatched;   // error: invalid-layout
uniform image2D formatless;                  // error: missing-extension
writeonly uniform image2D canvas;
coherent uniform float plain;                // error: invalid-qualifier
shared float seeded = 1;                     // error: invalid-initializer
vec4 keeps(readonly image2D image) { return vec4(0); }
vec4 drops(image2D image) { return vec4(0); }
void main() {
  target[0] = source[0] + target.length();
  source[0] = 1;                             // error: not-assignable
  float copy = target[0];                    // error: not-readable
  target[0] *= 2;                            // warning: not-readable
  keeps(picture);
  drops(picture);                            // error: invalid-argument
}
