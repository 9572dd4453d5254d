#version 450
// Semantics that only the Vulkan memory model has bring that model, under which coherent images name their scope.
// args: --target-env=vulkan1.2
// has: OpMemoryModel Logical Vulkan
// has: OpCapability VulkanMemoryModelDeviceScope
// has: OpImageWrite * MakeTexelAvailable|NonPrivateTexel
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Flags { uint ready; };
layout(binding = 1, r32f) uniform coherent image2D results;

void main() {
  imageStore(results, ivec2(0), vec4(1));
  atomicStore(ready, 1u, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
