// args: --target-env=vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) uniform sampler2DRect rectangle;  // error: spirv-unsupported
void main() {
  coopmat<float, gl_ScopeDevice, 16, 16, gl_MatrixUseA> tile;  // error: spirv-unsupported
}
