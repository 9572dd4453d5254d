// args: -T lib_6_5 --target-env=vulkan1.2
// has: OpTraceRayKHR * %payload
// has: OpExecuteCallableKHR * %callableData
// has: OpVariable * HitAttributeKHR
// has: OpIgnoreIntersectionKHR
// has: OpRayQueryGetIntersectionObjectToWorldKHR
// has: BuiltIn LaunchIdKHR
struct Payload { float3 colour; };
struct Attributes { float2 at; };
RaytracingAccelerationStructure scene;
RWTexture2D<float4> target;

[shader("raygeneration")]
void generate() {
  RayDesc ray = { float3(0, 0, 0), 0, float3(0, 0, 1), 100 };
  Payload result = { float3(0, 0, 0) };
  TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, result);
  CallShader(0, result);

  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xFF, ray);
  while (query.Proceed()) {
    query.CommitNonOpaqueTriangleHit();
  }
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
    result.colour = mul(query.CommittedObjectToWorld3x4(), float4(result.colour, 1));
  }
  target[DispatchRaysIndex().xy] = float4(result.colour, 1);
}

[shader("intersection")]
void intersect() {
  Attributes attributes = { ObjectRayOrigin().xy };
  ReportHit(RayTMin(), 0, attributes);
}

[shader("anyhit")]
void filter(inout Payload result, Attributes attributes) {
  if (attributes.at.x < 0) {
    IgnoreHit();
  }
  result.colour = WorldRayDirection();
}
