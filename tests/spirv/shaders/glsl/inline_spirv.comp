#version 450
#extension GL_EXT_spirv_intrinsics : require
// has: OpExtension "SPV_KHR_shader_clock"
// has: OpReadClockKHR %v2uint
// has: OpExtInst %float * Modf
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 readClock(uint scope);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
layout(binding = 0) buffer Data { uvec2 time; float value; };
void main() { float whole; time = readClock(3); value = split(value, whole); }
