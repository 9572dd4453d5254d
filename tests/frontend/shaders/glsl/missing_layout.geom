#version 450
// options: --stage=geom --target-env=vulkan1.0
layout(points) in;
layout(points) out;
void main() {}                         // error: missing-layout
