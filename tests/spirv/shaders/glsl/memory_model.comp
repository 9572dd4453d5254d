#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
// args: --target-env=vulkan1.1
// has: OpMemoryModel Logical Vulkan
// has: OpLoad * MakePointerVisible|NonPrivatePointer %uint_5
// has: OpStore * MakePointerAvailable|NonPrivatePointer %uint_1
// has: OpCapability VulkanMemoryModelDeviceScope
// lacks: Coherent
layout(binding = 0) buffer Data { coherent int source; devicecoherent int target; };
void main() { target = source; }
