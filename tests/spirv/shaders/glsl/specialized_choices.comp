#version 450
#extension GL_EXT_spec_constant_composites : require
// args: --target-env=vulkan1.0
// args: --target-env=vulkan1.2
// has: OpSpecConstantOp * Select %kWide
// lacks: OpBranchConditional
layout(constant_id = 0) const bool kWide = true;
struct Filter { float gain; int taps[2]; };
const mat2 kTurn = kWide ? mat2(1) : mat2(2);
const Filter kFilter = kWide ? Filter(1.0, int[](3, 5)) : Filter(2.0, int[](1, 2));
shared float weights[kFilter.taps[1]];
void main() { weights[0] = kTurn[0].x * kFilter.gain; }
