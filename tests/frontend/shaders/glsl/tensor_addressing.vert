#version 450
// options: --target-env=vulkan1.3
// A tensor's layout or view is a value of the shader alone.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
layout(binding = 0) uniform tensorLayoutNV<2> fromHost;  // error: invalid-type
layout(location = 0) out tensorViewNV<2> toNextStage;  // error: invalid-type
tensorLayoutNV<2> own;

void main() {}
