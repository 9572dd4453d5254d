#version 450
// Arguments that must be constants, lie in a range, or be certain variables.
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_ARB_fragment_shader_interlock : require
layout(binding = 0) uniform sampler2D colours;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in ivec2 shift;

void lock() {
  beginInvocationInterlockARB();  // error: misplaced-call
}

void main() {
  textureOffset(colours, uv, ivec2(-8, 7));
  textureOffset(colours, uv, ivec2(8, 0));  // error: argument-out-of-range
  textureOffset(colours, uv, shift);        // error: not-constant
  textureGatherOffset(colours, uv, shift);
  textureGather(colours, uv, 4);        // error: argument-out-of-range
  textureGather(colours, uv, shift.x);  // error: not-constant
  subgroupClusteredAdd(1, 4);
  subgroupClusteredAdd(1, 3);  // error: argument-out-of-range

  vec2 copy = uv;
  interpolateAtCentroid(uv.yx);
  interpolateAtCentroid(copy);  // error: invalid-argument

  beginInvocationInterlockARB();
  endInvocationInterlockARB();
  endInvocationInterlockARB();  // error: misplaced-call
}
