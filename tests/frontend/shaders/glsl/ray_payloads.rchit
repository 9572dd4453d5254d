#version 460
// options: --stage=rchit --target-env=vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 incoming;
layout(location = 0) rayPayloadEXT vec3 outgoing;  // error: overlapping-layout
layout(location = 0) callableDataEXT float argument;
layout(location = 1) callableDataInEXT float passed;  // error: wrong-stage
hitAttributeEXT vec2 weights;
layout(shaderRecordEXT) buffer Record { float recorded; };
void main() {
  incoming = vec3(weights, recorded) * gl_HitTEXT;
  weights.x = 0;                                   // error: not-assignable
  ignoreIntersectionEXT;                           // error: wrong-stage
}
