#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
// args: --target-env=opengl
// has: OpGroupNonUniformIAdd
// has: OpVariable * StorageBuffer
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int value; };
void main() { value = subgroupAdd(value); }
