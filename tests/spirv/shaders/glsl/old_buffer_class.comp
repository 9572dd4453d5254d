#version 450
// has: OpDecorate %Data BufferBlock
// lacks: StorageBuffer
// lacks: OpEntryPoint*%data
layout(binding = 0) buffer Data { int value; } data;
void main() { data.value = 1; }
