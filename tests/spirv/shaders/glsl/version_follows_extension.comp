// args: --target-env=opengl
// has: OpExtension "SPV_KHR_workgroup_memory_explicit_layout"
#version 460
#extension GL_EXT_shared_memory_block : require
shared Block { int count; };
void main() { count = 1; }
