#version 450
// options: --stage=tesc --target-env=vulkan1.0
layout(location = 0) in vec4 corners[];
layout(location = 0) out vec4 copies[];
layout(location = 1) patch out float level;
layout(location = 2) patch in float fromVertex;  // error: invalid-qualifier
layout(vertices = 3) out;
void main() {
  copies[gl_InvocationID] = corners[gl_InvocationID];
  gl_out[gl_InvocationID].gl_Position = copies[0];
  copies[0].x = 1;                               // error: not-assignable
  level = gl_TessLevelOuter[0] = corners.length();
}
