#version 120
// options: --stage=vert --target-env=opengl
#define JOIN(first, second) first##second  // warning: unportable-preprocessing
#define QUOTE(text) #text                  // error: needs-version
#if (1 << 40) != 0 || (-8 >> 40) != -1
#error the bits should have been shifted out
#endif
#if 0
#if 1
#else
#elif 1                                    // error: unbalanced-conditional
#endif
#endif
void main() {}
