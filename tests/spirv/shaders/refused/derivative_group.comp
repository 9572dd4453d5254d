#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(derivative_group_linearNV) in;
void main() {}  // error: spirv-unsupported
