#version 460  // error: spirv-version
#extension GL_EXT_shared_memory_block : require
shared Block { int count; };
void main() { count = 1; }
