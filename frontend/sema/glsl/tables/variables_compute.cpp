// The built-in variables of workgroups, subgroups and meshes.
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

constexpr Availability kWorkgroups = only(kWorkgroupStages, feature::kComputeShaders);
constexpr Availability kSubgroups = extension("GL_KHR_shader_subgroup_basic");
constexpr Availability kBallots = extension("GL_KHR_shader_subgroup_ballot");
constexpr Availability kBallotsArb = extension("GL_ARB_shader_ballot");
constexpr Availability kMultiprocessors = extension("GL_NV_shader_sm_builtins");
constexpr Availability kCores = extension("GL_ARM_shader_core_builtins");
constexpr Availability kTiles = only(kFragment | kCompute, feature::kTileShading);
constexpr Availability kMeshOutputExt = only(kMesh, feature::kMeshExt);
constexpr Availability kMeshOutputNv = only(kMesh, feature::kMeshNv);

// clang-format off
constexpr BuiltinVariable kComputeVariables[] = {
  {"gl_NumWorkGroups", "in uvec3", "NumWorkgroups", kWorkgroups, "The number of workgroups in the dispatch."},
  {"gl_WorkGroupSize", "const uvec3", "", kWorkgroups, "The number of invocations in a workgroup."},
  {"gl_WorkGroupID", "in uvec3", "WorkgroupId", kWorkgroups, "The position of the workgroup in the dispatch."},
  {"gl_LocalInvocationID", "in uvec3", "LocalInvocationId", kWorkgroups,
   "The position of the invocation in its workgroup."},
  {"gl_GlobalInvocationID", "in uvec3", "GlobalInvocationId", kWorkgroups,
   "The position of the invocation in the dispatch."},
  {"gl_LocalInvocationIndex", "in uint", "LocalInvocationIndex", kWorkgroups,
   "The number of the invocation in its workgroup."},

  {"gl_NumSubgroups", "in uint", "NumSubgroups", only(kWorkgroupStages, kSubgroups),
   "The number of subgroups in the workgroup."},
  {"gl_SubgroupID", "in uint", "SubgroupId", only(kWorkgroupStages, kSubgroups),
   "The number of the subgroup in its workgroup."},
  {"gl_SubgroupSize", "in mediump uint", "SubgroupSize", kSubgroups, "The number of invocations in a subgroup."},
  {"gl_SubgroupInvocationID", "in mediump uint", "SubgroupLocalInvocationId", kSubgroups,
   "The number of the invocation in its subgroup."},
  {"gl_SubGroupSizeARB", "in uint", "SubgroupSize", kBallotsArb, "The number of invocations in a subgroup."},
  {"gl_SubGroupInvocationARB", "in uint", "SubgroupLocalInvocationId", kBallotsArb,
   "The number of the invocation in its subgroup."},
  {"gl_SubgroupEqMask", "in uvec4", "SubgroupEqMask", kBallots, "The bits of this invocation."},
  {"gl_SubGroupEqMaskARB", "in uint64_t", "SubgroupEqMask", kBallotsArb, "The bits of this invocation."},
  {"gl_SubgroupGeMask", "in uvec4", "SubgroupGeMask", kBallots, "The bits of this invocation and those after it."},
  {"gl_SubGroupGeMaskARB", "in uint64_t", "SubgroupGeMask", kBallotsArb,
   "The bits of this invocation and those after it."},
  {"gl_SubgroupGtMask", "in uvec4", "SubgroupGtMask", kBallots, "The bits of the invocations after this one."},
  {"gl_SubGroupGtMaskARB", "in uint64_t", "SubgroupGtMask", kBallotsArb, "The bits of the invocations after this one."},
  {"gl_SubgroupLeMask", "in uvec4", "SubgroupLeMask", kBallots, "The bits of this invocation and those before it."},
  {"gl_SubGroupLeMaskARB", "in uint64_t", "SubgroupLeMask", kBallotsArb,
   "The bits of this invocation and those before it."},
  {"gl_SubgroupLtMask", "in uvec4", "SubgroupLtMask", kBallots, "The bits of the invocations before this one."},
  {"gl_SubGroupLtMaskARB", "in uint64_t", "SubgroupLtMask", kBallotsArb,
   "The bits of the invocations before this one."},
  {"gl_SIMDGroupSizeAMD", "in uint", "SubgroupSize", extension("GL_AMD_gcn_shader"),
   "The number of invocations in a subgroup."},
  {"gl_WarpsPerSMNV", "in uint", "WarpsPerSMNV", kMultiprocessors, "The most warps on one multiprocessor."},
  {"gl_SMCountNV", "in uint", "SMCountNV", kMultiprocessors, "The number of multiprocessors."},
  {"gl_WarpIDNV", "in uint", "WarpIDNV", kMultiprocessors, "The number of the warp on its multiprocessor."},
  {"gl_SMIDNV", "in uint", "SMIDNV", kMultiprocessors, "The multiprocessor that runs the shader."},
  {"gl_CoreIDARM", "in uint", "CoreIDARM", kCores, "The core that runs the shader."},
  {"gl_CoreCountARM", "in uint", "CoreCountARM", kCores, "The number of cores."},
  {"gl_CoreMaxIDARM", "in uint", "CoreMaxIDARM", kCores, "The highest number of a core."},
  {"gl_WarpIDARM", "in uint", "WarpIDARM", kCores, "The number of the warp on its core."},
  {"gl_WarpMaxIDARM", "in uint", "WarpMaxIDARM", kCores, "The highest number of a warp."},
  {"gl_TileOffsetQCOM", "in uvec2", "TileOffsetQCOM", kTiles, "The tile's corner in the framebuffer."},
  {"gl_TileDimensionQCOM", "in uvec3", "TileDimensionQCOM", kTiles, "The tile's width, height and layers."},
  {"gl_TileApronSizeQCOM", "in uvec2", "TileApronSizeQCOM", kTiles, "The width of the border around the tile."},

  {"gl_MeshVerticesEXT", "out gl_MeshPerVertexEXT[]", "", kMeshOutputExt, "The vertices of the mesh."},
  {"gl_MeshPrimitivesEXT", "perprimitiveEXT out gl_MeshPerPrimitiveEXT[]", "", kMeshOutputExt,
   "The primitives of the mesh."},
  {"gl_PrimitivePointIndicesEXT", "out uint[]", "PrimitivePointIndicesEXT", kMeshOutputExt,
   "The vertex of each point."},
  {"gl_PrimitiveLineIndicesEXT", "out uvec2[]", "PrimitiveLineIndicesEXT", kMeshOutputExt,
   "The vertices of each line."},
  {"gl_PrimitiveTriangleIndicesEXT", "out uvec3[]", "PrimitiveTriangleIndicesEXT", kMeshOutputExt,
   "The vertices of each triangle."},
  {"gl_MeshVerticesNV", "out gl_MeshPerVertexNV[]", "", kMeshOutputNv, "The vertices of the mesh."},
  {"gl_MeshPrimitivesNV", "perprimitiveNV out gl_MeshPerPrimitiveNV[]", "", kMeshOutputNv,
   "The primitives of the mesh."},
  {"gl_PrimitiveCountNV", "out uint", "PrimitiveCountNV", kMeshOutputNv, "The number of primitives in the mesh."},
  {"gl_PrimitiveIndicesNV", "out uint[]", "PrimitiveIndicesNV", kMeshOutputNv,
   "The vertices of each primitive, in a row."},
  {"gl_TaskCountNV", "out uint", "TaskCountNV", only(kTask, feature::kMeshNv),
   "The number of mesh workgroups to launch."},
  {"gl_MeshViewCountNV", "in uint", "MeshViewCountNV", only(kTask | kMesh, feature::kMeshNv),
   "The number of views to compute."},
  {"gl_MeshViewIndicesNV", "in uint[4]", "MeshViewIndicesNV", only(kTask | kMesh, feature::kMeshNv),
   "The views to compute."},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> computeVariables() {
  return kComputeVariables;
}

}  // namespace shaderd::glsl
