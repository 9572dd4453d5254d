#version 450
// A 16-bit shadow sampler gives a 16-bit result, whichever coordinates it is given.
// args: --target-env=opengl-spirv
// count 2: OpImageSampleDrefImplicitLod %half
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2DShadow shadows;
layout(location = 0) in vec3 position;
layout(location = 0) out float light;

void main() {
  float16_t sum = texture(shadows, position) + texture(shadows, f16vec2(position), position.z);
  light = sum;
}
