// args: -T lib_6_3 --target-env=vulkan1.2
// has: OpEntryPoint AnyHitKHR * "filter"
// has: OpEntryPoint CallableKHR * "shade"
// has: OpVariable * IncomingRayPayloadKHR
// has: OpVariable * HitAttributeKHR
// has: OpVariable * IncomingCallableDataKHR
// has: OpVariable * ShaderRecordBufferKHR
struct Payload { float opacity; };
[[vk::shader_record_ext]] ConstantBuffer<Payload> record;

[shader("anyhit")]
void filter(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.opacity = hit.barycentrics.x;
  IgnoreHit();
}

[shader("callable")]
void shade(inout Payload data) { data.opacity = record.opacity; }
