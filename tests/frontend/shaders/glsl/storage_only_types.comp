#version 450
// options: --stage=comp --target-env=vulkan1.1
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Halves { float16_t single; f16vec2 pair; uint16_t whole; };
void main() {
  single = float16_t(float(single) * 2);
  pair = f16vec2(vec2(pair) + uint(whole));
  single + single;                     // error: missing-extension
  float16_t local;                     // error: missing-extension
  pair.yx;                             // error: missing-extension
}
