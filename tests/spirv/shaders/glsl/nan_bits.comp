#version 450
// has: OpConstant %uint 2139095041
// has: OpConstant %uint 4286578690
// has: OpConstant %uint 4261444609
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[3]; };

// Bits that pass through a constant float come back as they were, even those of a signalling NaN.
void main() {
  words[0] = floatBitsToUint(uintBitsToFloat(0x7F800001u));
  words[1] = floatBitsToUint(vec2(0.0, uintBitsToFloat(0xFF800002u)).y);
  words[2] = packFloat2x16(unpackFloat2x16(0xFE007C01u));
}
