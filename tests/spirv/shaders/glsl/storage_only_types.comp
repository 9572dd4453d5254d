#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
// args: --target-env=vulkan1.2
// has: OpCapability StorageBuffer16BitAccess
// has: OpCapability StorageBuffer8BitAccess
// lacks: OpCapability Float16
// lacks: OpCapability Int8
layout(binding = 0) buffer Data { f16vec2 half2; uint8_t byte; int wide; } data;
void main() {
  data.half2.x = float16_t(float(data.half2.y) * 2.0);
  data.wide = int(data.byte);
  data.byte = uint8_t(data.wide);
  data.half2 = f16vec2(vec2(1.0, 2.0));
  data.byte = uint8_t(7);
}
