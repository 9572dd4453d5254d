#version 330
// options: --stage=comp --target-env=opengl
void main() {}                         // error: needs-version
