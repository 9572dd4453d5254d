#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// args: --target-env=vulkan1.2
// has: OpCapability Float16
// has: OpCapability Int16
// has: OpCapability Int64
// has: OpConstant %half 0x1.8p+0
// has: OpConstant %short -3
// has: OpConstant %ulong 1099511627776
layout(binding = 0) buffer Data { float16_t a; int16_t b; uint64_t c; };
void main() { a *= 1.5hf; b += int16_t(-3); c += 1ul << 40; }
