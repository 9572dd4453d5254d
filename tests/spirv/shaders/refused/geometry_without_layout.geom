// args: --target-env=opengl
#version 460
void main() {}  // error: spirv-unsupported
