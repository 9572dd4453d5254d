#version 450
// args: --target-env=vulkan1.1 --target-spv=spv1.4
// has: OpEntryPoint GLCompute %main "main" %data %kept
// has: OpVariable * StorageBuffer
// has: OpCopyLogical
struct Pair { float first; float rest[2]; };
layout(binding = 0) buffer Data { Pair pair; } data;
Pair kept;
void main() { kept = data.pair; }
