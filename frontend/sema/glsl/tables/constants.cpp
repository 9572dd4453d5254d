// The built-in constants: the implementation's limits, and the values of flags.
#include <algorithm>

#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/limits.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

constexpr Availability kCullLimits = since(450, 0, "GL_ARB_cull_distance GL_EXT_clip_cull_distance");
constexpr Availability kImageLimits = since(130, 310);
constexpr Availability kTessellationLimits = since(150, 320, feature::kTessellationShaders.extensions);
constexpr Availability kComputeLimits = since(420, 310, "GL_ARB_compute_shader");
// Shaders use these without the extensions that define them.
constexpr Availability kScopes = since(420, 310);
constexpr Availability kRateFlags = extension("GL_EXT_fragment_shading_rate");
constexpr Availability kRayConstants = extension("GL_EXT_ray_tracing GL_EXT_ray_query GL_NV_ray_tracing");
constexpr Availability kCullingFlags = extension("GL_EXT_ray_flags_primitive_culling GL_EXT_ray_query");
constexpr Availability kMatrixConstants = extension("GL_KHR_cooperative_matrix GL_NV_cooperative_matrix");
constexpr Availability kVectorConstants = extension("GL_NV_cooperative_vector");

// clang-format off
constexpr BuiltinConstant kConstants[] = {
  {"gl_MaxVertexAttribs", "int", {64}, {}},
  {"gl_MaxVertexTextureImageUnits", "int", {32}, {}},
  {"gl_MaxCombinedTextureImageUnits", "int", {limit::kCombinedTextureUnits}, {}},
  {"gl_MaxTextureImageUnits", "int", {32}, {}},
  {"gl_MaxDrawBuffers", "int", {limit::kDrawBuffers}, {}},
  {"gl_MaxVertexUniformComponents", "int", {4096}, feature::kDesktop},
  {"gl_MaxFragmentUniformComponents", "int", {4096}, feature::kDesktop},
  {"gl_MaxVaryingFloats", "int", {64}, removedIn(420, 0, feature::kDesktop)},
  {"gl_MaxLights", "int", {32}, feature::kCompatibility},
  {"gl_MaxClipPlanes", "int", {8}, feature::kCompatibility},
  {"gl_MaxTextureUnits", "int", {32}, feature::kCompatibility},
  {"gl_MaxTextureCoords", "int", {limit::kTextureCoordinates}, feature::kCompatibility},
  {"gl_MaxVertexUniformVectors", "int", {128}, since(410, 100)},
  {"gl_MaxFragmentUniformVectors", "int", {16}, since(410, 100)},
  {"gl_MaxVaryingVectors", "int", {8}, removedIn(0, 300, since(410, 100))},
  {"gl_MaxVertexOutputVectors", "int", {16}, since(0, 300)},
  {"gl_MaxFragmentInputVectors", "int", {15}, since(0, 300)},
  {"gl_MinProgramTexelOffset", "int", {-8}, feature::kGlsl130},
  {"gl_MaxProgramTexelOffset", "int", {7}, feature::kGlsl130},
  {"gl_MaxVaryingComponents", "int", {60}, since(130, 0)},
  {"gl_MaxClipDistances", "int", {limit::kClipDistances}, since(130, 0, "GL_EXT_clip_cull_distance")},
  {"gl_MaxCullDistances", "int", {limit::kClipDistances}, kCullLimits},
  {"gl_MaxCombinedClipAndCullDistances", "int", {limit::kClipDistances}, kCullLimits},
  {"gl_MaxVertexOutputComponents", "int", {64}, since(150, 0)},
  {"gl_MaxFragmentInputComponents", "int", {128}, since(150, 0)},
  {"gl_MaxGeometryVaryingComponents", "int", {64}, since(150, 0)},
  {"gl_MaxViewports", "int", {16}, since(150, 0)},
  {"gl_MaxGeometryInputComponents", "int", {64}, feature::kGeometryShaders},
  {"gl_MaxGeometryOutputComponents", "int", {128}, feature::kGeometryShaders},
  {"gl_MaxGeometryTextureImageUnits", "int", {16}, feature::kGeometryShaders},
  {"gl_MaxGeometryOutputVertices", "int", {limit::kGeometryOutputVertices}, feature::kGeometryShaders},
  {"gl_MaxGeometryTotalOutputComponents", "int", {1024}, feature::kGeometryShaders},
  {"gl_MaxGeometryUniformComponents", "int", {1024}, feature::kGeometryShaders},
  {"gl_MaxTessControlInputComponents", "int", {128}, kTessellationLimits},
  {"gl_MaxTessControlOutputComponents", "int", {128}, kTessellationLimits},
  {"gl_MaxTessControlTextureImageUnits", "int", {16}, kTessellationLimits},
  {"gl_MaxTessControlUniformComponents", "int", {1024}, kTessellationLimits},
  {"gl_MaxTessControlTotalOutputComponents", "int", {4096}, kTessellationLimits},
  {"gl_MaxTessEvaluationInputComponents", "int", {128}, kTessellationLimits},
  {"gl_MaxTessEvaluationOutputComponents", "int", {128}, kTessellationLimits},
  {"gl_MaxTessEvaluationTextureImageUnits", "int", {16}, kTessellationLimits},
  {"gl_MaxTessEvaluationUniformComponents", "int", {1024}, kTessellationLimits},
  {"gl_MaxTessPatchComponents", "int", {120}, kTessellationLimits},
  {"gl_MaxPatchVertices", "int", {limit::kPatchVertices}, kTessellationLimits},
  {"gl_MaxTessGenLevel", "int", {64}, kTessellationLimits},
  {"gl_MaxImageUnits", "int", {8}, kImageLimits},
  {"gl_MaxCombinedImageUnitsAndFragmentOutputs", "int", {8}, kImageLimits},
  {"gl_MaxCombinedShaderOutputResources", "int", {8}, kImageLimits},
  {"gl_MaxImageSamples", "int", {0}, kImageLimits},
  {"gl_MaxVertexImageUniforms", "int", {0}, kImageLimits},
  {"gl_MaxTessControlImageUniforms", "int", {0}, kImageLimits},
  {"gl_MaxTessEvaluationImageUniforms", "int", {0}, kImageLimits},
  {"gl_MaxGeometryImageUniforms", "int", {0}, kImageLimits},
  {"gl_MaxFragmentImageUniforms", "int", {8}, kImageLimits},
  {"gl_MaxCombinedImageUniforms", "int", {8}, kImageLimits},
  {"gl_MaxVertexAtomicCounters", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxVertexAtomicCounterBuffers", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxTessControlAtomicCounters", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxTessControlAtomicCounterBuffers", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxTessEvaluationAtomicCounters", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxTessEvaluationAtomicCounterBuffers", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxGeometryAtomicCounters", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxGeometryAtomicCounterBuffers", "int", {0}, feature::kAtomicCounters},
  {"gl_MaxFragmentAtomicCounters", "int", {8}, feature::kAtomicCounters},
  {"gl_MaxFragmentAtomicCounterBuffers", "int", {1}, feature::kAtomicCounters},
  {"gl_MaxCombinedAtomicCounters", "int", {8}, feature::kAtomicCounters},
  {"gl_MaxCombinedAtomicCounterBuffers", "int", {1}, feature::kAtomicCounters},
  {"gl_MaxAtomicCounterBindings", "int", {1}, feature::kAtomicCounters},
  {"gl_MaxAtomicCounterBufferSize", "int", {16384}, feature::kAtomicCounters},
  {"gl_MaxComputeWorkGroupCount", "ivec3", {65535, 65535, 65535}, kComputeLimits},
  {"gl_MaxComputeWorkGroupSize", "ivec3", {1024, 1024, 64}, kComputeLimits},
  {"gl_MaxComputeUniformComponents", "int", {1024}, kComputeLimits},
  {"gl_MaxComputeTextureImageUnits", "int", {16}, kComputeLimits},
  {"gl_MaxComputeImageUniforms", "int", {8}, kComputeLimits},
  {"gl_MaxComputeAtomicCounters", "int", {8}, kComputeLimits},
  {"gl_MaxComputeAtomicCounterBuffers", "int", {1}, kComputeLimits},
  {"gl_MaxTransformFeedbackBuffers", "int", {limit::kFeedbackBuffers}, feature::kEnhancedLayouts},
  {"gl_MaxTransformFeedbackInterleavedComponents", "int", {limit::kFeedbackComponents}, feature::kEnhancedLayouts},
  {"gl_MaxSamples", "int", {4}, since(450, 320, "GL_OES_sample_variables")},
  {"gl_MaxInputAttachments", "int", {1}, onVulkan()},
  {"gl_MaxDualSourceDrawBuffersEXT", "int", {1}, extension("GL_EXT_blend_func_extended")},
  {"gl_MaxMeshViewCountNV", "int", {limit::kMeshViews}, feature::kMeshNv},

  {"gl_ScopeDevice", "int", {1}, kScopes},
  {"gl_ScopeWorkgroup", "int", {2}, kScopes},
  {"gl_ScopeSubgroup", "int", {3}, kScopes},
  {"gl_ScopeInvocation", "int", {4}, kScopes},
  {"gl_ScopeQueueFamily", "int", {5}, kScopes},
  {"gl_ScopeShaderCallEXT", "int", {6}, kScopes},
  {"gl_SemanticsRelaxed", "int", {0}, kScopes},
  {"gl_SemanticsAcquire", "int", {0x2}, kScopes},
  {"gl_SemanticsRelease", "int", {0x4}, kScopes},
  {"gl_SemanticsAcquireRelease", "int", {0x8}, kScopes},
  {"gl_SemanticsMakeAvailable", "int", {0x2000}, kScopes},
  {"gl_SemanticsMakeVisible", "int", {0x4000}, kScopes},
  {"gl_SemanticsVolatile", "int", {0x8000}, kScopes},
  {"gl_StorageSemanticsNone", "int", {0}, kScopes},
  {"gl_StorageSemanticsBuffer", "int", {0x40}, kScopes},
  {"gl_StorageSemanticsShared", "int", {0x100}, kScopes},
  {"gl_StorageSemanticsImage", "int", {0x800}, kScopes},
  {"gl_StorageSemanticsOutput", "int", {0x1000}, kScopes},
  {"gl_ShadingRateFlag2VerticalPixelsEXT", "int", {1}, kRateFlags},
  {"gl_ShadingRateFlag4VerticalPixelsEXT", "int", {2}, kRateFlags},
  {"gl_ShadingRateFlag2HorizontalPixelsEXT", "int", {4}, kRateFlags},
  {"gl_ShadingRateFlag4HorizontalPixelsEXT", "int", {8}, kRateFlags},

  {"gl_RayFlagsNoneEXT", "uint", {0}, kRayConstants},
  {"gl_RayFlagsOpaqueEXT", "uint", {1}, kRayConstants},
  {"gl_RayFlagsNoOpaqueEXT", "uint", {2}, kRayConstants},
  {"gl_RayFlagsTerminateOnFirstHitEXT", "uint", {4}, kRayConstants},
  {"gl_RayFlagsSkipClosestHitShaderEXT", "uint", {8}, kRayConstants},
  {"gl_RayFlagsCullBackFacingTrianglesEXT", "uint", {16}, kRayConstants},
  {"gl_RayFlagsCullFrontFacingTrianglesEXT", "uint", {32}, kRayConstants},
  {"gl_RayFlagsCullOpaqueEXT", "uint", {64}, kRayConstants},
  {"gl_RayFlagsCullNoOpaqueEXT", "uint", {128}, kRayConstants},
  {"gl_RayFlagsNoneNV", "uint", {0}, kRayConstants},
  {"gl_RayFlagsOpaqueNV", "uint", {1}, kRayConstants},
  {"gl_RayFlagsNoOpaqueNV", "uint", {2}, kRayConstants},
  {"gl_RayFlagsTerminateOnFirstHitNV", "uint", {4}, kRayConstants},
  {"gl_RayFlagsSkipClosestHitShaderNV", "uint", {8}, kRayConstants},
  {"gl_RayFlagsCullBackFacingTrianglesNV", "uint", {16}, kRayConstants},
  {"gl_RayFlagsCullFrontFacingTrianglesNV", "uint", {32}, kRayConstants},
  {"gl_RayFlagsCullOpaqueNV", "uint", {64}, kRayConstants},
  {"gl_RayFlagsCullNoOpaqueNV", "uint", {128}, kRayConstants},
  {"gl_RayFlagsSkipTrianglesEXT", "uint", {256}, kCullingFlags},
  {"gl_RayFlagsSkipBuiltinPrimitivesNV", "uint", {256}, kRayConstants},
  {"gl_RayFlagsSkipAABBEXT", "uint", {512}, kCullingFlags},
  {"gl_RayFlagsForceOpacityMicromap2StateEXT", "uint", {1024}, kRayConstants},
  {"gl_HitKindFrontFacingTriangleEXT", "uint", {0xFE}, kRayConstants},
  {"gl_HitKindBackFacingTriangleEXT", "uint", {0xFF}, kRayConstants},
  {"gl_RayQueryCommittedIntersectionNoneEXT", "uint", {0}, kRayConstants},
  {"gl_RayQueryCommittedIntersectionTriangleEXT", "uint", {1}, kRayConstants},
  {"gl_RayQueryCommittedIntersectionGeneratedEXT", "uint", {2}, kRayConstants},
  {"gl_RayQueryCandidateIntersectionTriangleEXT", "uint", {0}, kRayConstants},
  {"gl_RayQueryCandidateIntersectionAABBEXT", "uint", {1}, kRayConstants},
  {"gl_ClusterIDNoneNV", "int", {-1}, extension("GL_NV_cluster_acceleration_structure")},

  {"gl_MatrixUseA", "int", {0}, kMatrixConstants},
  {"gl_MatrixUseB", "int", {1}, kMatrixConstants},
  {"gl_MatrixUseAccumulator", "int", {2}, kMatrixConstants},
  {"gl_MatrixOperandsSaturatingAccumulation", "int", {0x10}, kMatrixConstants},
  {"gl_CooperativeMatrixLayoutRowMajor", "int", {0}, kMatrixConstants},
  {"gl_CooperativeMatrixLayoutColumnMajor", "int", {1}, kMatrixConstants},
  {"gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", "int", {4202}, kMatrixConstants},
  {"gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", "int", {4203}, kMatrixConstants},
  {"gl_CooperativeMatrixClampModeUndefinedNV", "int", {0}, kMatrixConstants},
  {"gl_CooperativeMatrixClampModeConstantNV", "int", {1}, kMatrixConstants},
  {"gl_CooperativeMatrixClampModeClampToEdgeNV", "int", {2}, kMatrixConstants},
  {"gl_CooperativeMatrixClampModeRepeatNV", "int", {3}, kMatrixConstants},
  {"gl_CooperativeMatrixClampModeMirrorRepeatNV", "int", {4}, kMatrixConstants},
  {"gl_CooperativeMatrixReduceRowNV", "int", {1}, kMatrixConstants},
  {"gl_CooperativeMatrixReduceColumnNV", "int", {2}, kMatrixConstants},
  {"gl_CooperativeMatrixReduceRowAndColumnNV", "int", {3}, kMatrixConstants},
  {"gl_CooperativeMatrixReduce2x2NV", "int", {4}, kMatrixConstants},
  {"gl_CooperativeVectorMatrixLayoutRowMajorNV", "int", {0}, kVectorConstants},
  {"gl_CooperativeVectorMatrixLayoutColumnMajorNV", "int", {1}, kVectorConstants},
  {"gl_CooperativeVectorMatrixLayoutInferencingOptimalNV", "int", {2}, kVectorConstants},
  {"gl_CooperativeVectorMatrixLayoutTrainingOptimalNV", "int", {3}, kVectorConstants},
  {"gl_ComponentTypeFloat16NV", "int", {0}, kVectorConstants},
  {"gl_ComponentTypeFloat32NV", "int", {1}, kVectorConstants},
  {"gl_ComponentTypeFloat64NV", "int", {2}, kVectorConstants},
  {"gl_ComponentTypeSignedInt8NV", "int", {3}, kVectorConstants},
  {"gl_ComponentTypeSignedInt16NV", "int", {4}, kVectorConstants},
  {"gl_ComponentTypeSignedInt32NV", "int", {5}, kVectorConstants},
  {"gl_ComponentTypeSignedInt64NV", "int", {6}, kVectorConstants},
  {"gl_ComponentTypeUnsignedInt8NV", "int", {7}, kVectorConstants},
  {"gl_ComponentTypeUnsignedInt16NV", "int", {8}, kVectorConstants},
  {"gl_ComponentTypeUnsignedInt32NV", "int", {9}, kVectorConstants},
  {"gl_ComponentTypeUnsignedInt64NV", "int", {10}, kVectorConstants},
  {"gl_ComponentTypeSignedInt8PackedNV", "int", {1000491000}, kVectorConstants},
  {"gl_ComponentTypeUnsignedInt8PackedNV", "int", {1000491001}, kVectorConstants},
  {"gl_ComponentTypeFloatE4M3NV", "int", {1000491002}, kVectorConstants},
  {"gl_ComponentTypeFloatE5M2NV", "int", {1000491003}, kVectorConstants},
  {"gl_TensorOperandsNonTemporalARM", "uint", {1}, extension("GL_ARM_tensors")},
  {"gl_TensorOperandsOutOfBoundsValueARM", "uint", {2}, extension("GL_ARM_tensors")},
};
// clang-format on

std::string limitNameOf(const BuiltinConstant& constant, std::size_t component) {
  const std::string name(constant.name.substr(std::string_view("gl_").size()));
  return constant.type == "ivec3" ? name + "XYZ"[component] : name;
}

}  // namespace

std::span<const BuiltinConstant> allBuiltinConstants() {
  return kConstants;
}

std::int64_t valueOf(const BuiltinConstant& constant, std::size_t component, const GlslOptions& options) {
  std::int64_t value = constant.components.at(component);
  for (const ResourceLimit& stated : options.limits) {
    value = stated.name == limitNameOf(constant, component) ? stated.value : value;
  }
  return value;
}

std::vector<ResourceLimit> listLimits(const GlslOptions& options) {
  std::vector<ResourceLimit> all;
  for (const BuiltinConstant& constant : kConstants) {
    const bool isLimit = constant.name.starts_with("gl_Max") || constant.name.starts_with("gl_Min");
    for (std::size_t component = 0; isLimit && component < (constant.type == "ivec3" ? 3U : 1U); ++component) {
      all.push_back({limitNameOf(constant, component), static_cast<int>(valueOf(constant, component, options))});
    }
  }
  return all;
}

const BuiltinConstant* findBuiltinConstant(std::string_view name) {
  const auto found = std::ranges::find(kConstants, name, &BuiltinConstant::name);
  return found == std::end(kConstants) ? nullptr : found;
}

}  // namespace shaderd::glsl
