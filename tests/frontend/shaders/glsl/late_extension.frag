#version 330
// options: --target-env=opengl
#define EARLY
#extension GL_ARB_gpu_shader5 : enable
uniform float gain;
#extension GL_ARB_texture_gather : enable  // warning: unportable-preprocessing
void main() {}
