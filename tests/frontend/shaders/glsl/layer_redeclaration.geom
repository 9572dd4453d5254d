#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
out highp int gl_Layer;  // error: missing-layout
void main() {}
