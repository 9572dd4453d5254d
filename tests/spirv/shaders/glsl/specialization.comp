#version 450
// has: OpDecorate %kCount SpecId 3
// has: OpSpecConstantOp %int IMul %kCount %int_2
// has: BuiltIn WorkgroupSize
// has: OpFMul
layout(constant_id = 3) const int kCount = 2;
layout(constant_id = 4) const float kScale = 0.5;
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(binding = 0) buffer Data { float values[kCount * 2]; };
shared float copy[kCount * 2];
void main() { copy[1] = values[1]; values[gl_WorkGroupSize.x] = kScale * 2.0; }
