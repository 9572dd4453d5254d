#version 310 es
// has: OpDecorate %colour RelaxedPrecision
// has: OpDecorate %dim RelaxedPrecision
// lacks: OpDecorate %exact RelaxedPrecision
// count 1: OpFMul
precision mediump float;
layout(location = 0) in highp float exact;
layout(location = 0) out vec4 colour;
void main() { float dim = exact * 0.5; colour = vec4(dim); }
