// The built-in variables of the ray tracing stages.
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

constexpr Availability kInstanceData = only(kObjectStages, feature::kRayTracingExt);
constexpr Availability kMicroTriangles = only(kHitStages, extension("GL_NV_displacement_micromap"));
constexpr Availability kSpheres = only(kHitStages, extension("GL_NV_linear_swept_spheres"));

// clang-format off
constexpr BuiltinVariable kRayTracingVariables[] = {
  {"gl_LaunchIDEXT", "in uvec3", "LaunchIdKHR", only(kRayPipeline, feature::kRayTracingExt),
   "The position of the invocation in the launch."},
  {"gl_LaunchIDNV", "in uvec3", "LaunchIdKHR", only(kRayPipeline, feature::kRayTracingNv),
   "The position of the invocation in the launch."},
  {"gl_LaunchSizeEXT", "in uvec3", "LaunchSizeKHR", only(kRayPipeline, feature::kRayTracingExt),
   "The size of the launch."},
  {"gl_LaunchSizeNV", "in uvec3", "LaunchSizeKHR", only(kRayPipeline, feature::kRayTracingNv),
   "The size of the launch."},
  {"gl_InstanceCustomIndexEXT", "in int", "InstanceCustomIndexKHR", only(kObjectStages, feature::kRayTracingExt),
   "The host's number for the instance."},
  {"gl_InstanceCustomIndexNV", "in int", "InstanceCustomIndexKHR", only(kObjectStages, feature::kRayTracingNv),
   "The host's number for the instance."},
  {"gl_WorldRayOriginEXT", "in vec3", "WorldRayOriginKHR", only(kRayStages, feature::kRayTracingExt),
   "The ray's origin in world space."},
  {"gl_WorldRayOriginNV", "in vec3", "WorldRayOriginKHR", only(kRayStages, feature::kRayTracingNv),
   "The ray's origin in world space."},
  {"gl_WorldRayDirectionEXT", "in vec3", "WorldRayDirectionKHR", only(kRayStages, feature::kRayTracingExt),
   "The ray's direction in world space."},
  {"gl_WorldRayDirectionNV", "in vec3", "WorldRayDirectionKHR", only(kRayStages, feature::kRayTracingNv),
   "The ray's direction in world space."},
  {"gl_ObjectRayOriginEXT", "in vec3", "ObjectRayOriginKHR", only(kObjectStages, feature::kRayTracingExt),
   "The ray's origin in object space."},
  {"gl_ObjectRayOriginNV", "in vec3", "ObjectRayOriginKHR", only(kObjectStages, feature::kRayTracingNv),
   "The ray's origin in object space."},
  {"gl_ObjectRayDirectionEXT", "in vec3", "ObjectRayDirectionKHR", only(kObjectStages, feature::kRayTracingExt),
   "The ray's direction in object space."},
  {"gl_ObjectRayDirectionNV", "in vec3", "ObjectRayDirectionKHR", only(kObjectStages, feature::kRayTracingNv),
   "The ray's direction in object space."},
  {"gl_RayTminEXT", "in float", "RayTminKHR", only(kRayStages, feature::kRayTracingExt), "Where the ray starts."},
  {"gl_RayTminNV", "in float", "RayTminKHR", only(kRayStages, feature::kRayTracingNv), "Where the ray starts."},
  {"gl_RayTmaxEXT", "in float", "RayTmaxKHR", only(kRayStages, feature::kRayTracingExt),
   "Where the ray ends, or its nearest hit so far."},
  {"gl_RayTmaxNV", "in float", "RayTmaxKHR", only(kRayStages, feature::kRayTracingNv),
   "Where the ray ends, or its nearest hit so far."},
  {"gl_IncomingRayFlagsEXT", "in uint", "IncomingRayFlagsKHR", only(kRayStages, feature::kRayTracingExt),
   "The flags that the ray was traced with."},
  {"gl_IncomingRayFlagsNV", "in uint", "IncomingRayFlagsKHR", only(kRayStages, feature::kRayTracingNv),
   "The flags that the ray was traced with."},
  {"gl_HitTEXT", "in float", "RayTmaxKHR", only(kHitStages, feature::kRayTracingExt),
   "How far along the ray the hit lies."},
  {"gl_HitTNV", "in float", "HitTNV", only(kHitStages, feature::kRayTracingNv), "How far along the ray the hit lies."},
  {"gl_HitKindEXT", "in uint", "HitKindKHR", only(kHitStages, feature::kRayTracingExt),
   "Which face was hit, or what the intersection shader reported."},
  {"gl_HitKindNV", "in uint", "HitKindKHR", only(kHitStages, feature::kRayTracingNv),
   "Which face was hit, or what the intersection shader reported."},
  {"gl_ObjectToWorldEXT", "in mat4x3", "ObjectToWorldKHR", only(kObjectStages, feature::kRayTracingExt),
   "The instance's transform."},
  {"gl_ObjectToWorldNV", "in mat4x3", "ObjectToWorldKHR", only(kObjectStages, feature::kRayTracingNv),
   "The instance's transform."},
  {"gl_WorldToObjectEXT", "in mat4x3", "WorldToObjectKHR", only(kObjectStages, feature::kRayTracingExt),
   "The inverse of the instance's transform."},
  {"gl_WorldToObjectNV", "in mat4x3", "WorldToObjectKHR", only(kObjectStages, feature::kRayTracingNv),
   "The inverse of the instance's transform."},
  {"gl_ObjectToWorld3x4EXT", "in mat3x4", "ObjectToWorldKHR", kInstanceData, "The transpose of gl_ObjectToWorldEXT."},
  {"gl_WorldToObject3x4EXT", "in mat3x4", "WorldToObjectKHR", kInstanceData, "The transpose of gl_WorldToObjectEXT."},
  {"gl_InstanceID", "in int", "InstanceId", only(kObjectStages, feature::kRayTracing),
   "The number of the instance in its acceleration structure."},
  {"gl_GeometryIndexEXT", "in int", "RayGeometryIndexKHR", kInstanceData,
   "The number of the geometry in its instance."},
  {"gl_CullMaskEXT", "in uint", "CullMaskKHR", only(kRayStages, extension("GL_EXT_ray_cull_mask")),
   "The mask that the ray was traced with."},
  {"gl_CurrentRayTimeNV", "in float", "CurrentRayTimeNV", only(kRayStages, extension("GL_NV_ray_tracing_motion_blur")),
   "The time that the ray was traced at."},
  {"gl_HitTriangleVertexPositionsEXT", "in vec3[3]", "HitTriangleVertexPositionsKHR",
   only(kHitStages, extension("GL_EXT_ray_tracing_position_fetch")), "The triangle's corners in object space."},
  {"gl_HitMicroTriangleVertexPositionsNV", "in vec3[3]", "HitMicroTriangleVertexPositionsNV", kMicroTriangles,
   "The micro-triangle's corners in object space."},
  {"gl_HitMicroTriangleVertexBarycentricsNV", "in vec2[3]", "HitMicroTriangleVertexBarycentricsNV", kMicroTriangles,
   "The micro-triangle's corners in its base triangle."},
  {"gl_HitKindFrontFacingMicroTriangleNV", "in uint", "HitKindFrontFacingMicroTriangleNV", inAnyStage(kMicroTriangles),
   "The hit kind of a micro-triangle's front."},
  {"gl_HitKindBackFacingMicroTriangleNV", "in uint", "HitKindBackFacingMicroTriangleNV", inAnyStage(kMicroTriangles),
   "The hit kind of a micro-triangle's back."},
  {"gl_ClusterIDNV", "in int", "ClusterIDNV", only(kHitStages, extension("GL_NV_cluster_acceleration_structure")),
   "The cluster that was hit."},
  {"gl_HitIsSphereNV", "in bool", "HitIsSphereNV", kSpheres, "Whether a sphere was hit."},
  {"gl_HitIsLSSNV", "in bool", "HitIsLSSNV", kSpheres, "Whether a swept sphere was hit."},
  {"gl_HitSpherePositionNV", "in vec3", "HitSpherePositionNV", kSpheres, "The sphere's centre."},
  {"gl_HitSphereRadiusNV", "in float", "HitSphereRadiusNV", kSpheres, "The sphere's radius."},
  {"gl_HitLSSPositionsNV", "in vec3[2]", "HitLSSPositionsNV", kSpheres, "The two ends of the swept sphere."},
  {"gl_HitLSSRadiiNV", "in float[2]", "HitLSSRadiiNV", kSpheres, "The radius at each end of the swept sphere."},
  {"gl_EnableOpacityMicromapEXT", "const bool", "", extension("GL_EXT_opacity_micromap_ray_query_mode"),
   "Whether ray queries use opacity micromaps."},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> rayTracingVariables() {
  return kRayTracingVariables;
}

}  // namespace shaderd::glsl
