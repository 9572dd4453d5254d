#version 450
// options: --stage=geom --target-env=vulkan1.0
layout(points) in;
layout(points, max_vertices = COUNT) out;  // error: undeclared-name
void main() {}
