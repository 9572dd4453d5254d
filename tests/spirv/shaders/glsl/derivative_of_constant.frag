#version 450
// has: OpStore %colour %float_0
// lacks: OpDPdx
layout(location = 0) out float colour;
const float kSlope = dFdx(1.0) + fwidthCoarse(vec2(2.0)).y;
void main() { colour = kSlope; }
