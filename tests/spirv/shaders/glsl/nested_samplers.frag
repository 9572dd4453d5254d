#version 450
layout(binding = 0) uniform sampler2D grid[2][2];  // error: spirv-unsupported
layout(location = 0) out vec4 colour;
void main() { colour = texture(grid[1][0], vec2(0)); }
