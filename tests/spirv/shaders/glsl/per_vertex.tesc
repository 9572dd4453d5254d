#version 450
// has: OpMemberDecorate %gl_PerVertex 0 BuiltIn Position
// has: OpCapability TessellationPointSize
// has: OpExecutionMode %main OutputVertices 3
// has: OpDecorate %gl_TessLevelOuter Patch
// has: OpTypeArray %v2float %uint_3
// lacks: OpCapability ClipDistance
layout(vertices = 3) out;
layout(location = 0) in vec2 uvIn[];
layout(location = 0) out vec2 uvOut[];
void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  gl_out[gl_InvocationID].gl_PointSize = 1.0;
  uvOut[gl_InvocationID] = uvIn[gl_InvocationID];
  gl_TessLevelOuter[0] = 1.0;
}
