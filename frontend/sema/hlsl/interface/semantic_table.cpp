#include "frontend/sema/hlsl/interface/semantic_table.h"

#include <algorithm>
#include <array>

#include "frontend/sema/hlsl/interface/spelling.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

using Point = SignaturePoint;

/// By `SignaturePoint`.
constexpr auto kPointNames = std::to_array<std::string_view>({
    "an input of a vertex shader",
    "an output of a vertex shader",
    "an input of a hull shader",
    "part of a hull shader's input patch",
    "an output of a hull shader",
    "an input of a patch constant function",
    "an output of a patch constant function",
    "an input of a domain shader",
    "part of a domain shader's patch",
    "an output of a domain shader",
    "an input of a geometry shader",
    "part of a geometry shader's input vertex",
    "an output of a geometry shader",
    "an input of a pixel shader",
    "an output of a pixel shader",
    "an input of a compute shader",
    "an input of an amplification shader",
    "an input of a mesh shader",
    "part of a mesh shader's vertex",
    "part of a mesh shader's primitive",
    "an output of this stage",
});

constexpr SignaturePoints kOutputPoints{Point::VertexOut,     Point::HullPointOut,     Point::PatchConstantOut,
                                        Point::DomainOut,     Point::GeometryOut,      Point::PixelOut,
                                        Point::MeshVertexOut, Point::MeshPrimitiveOut, Point::Nowhere};
/// The stages that may come last before the rasterizer.
constexpr SignaturePoints kRasterized{Point::VertexOut, Point::DomainOut, Point::GeometryOut};
/// Vertices on their way from one stage to another.
constexpr SignaturePoints kInTransit{Point::HullPointIn, Point::HullPointOut, Point::DomainPointIn,
                                     Point::GeometryVertexIn};
constexpr SignaturePoints kPatchConstants{Point::PatchConstantOut, Point::DomainIn};
constexpr SignaturePoints kVertexInput{Point::VertexIn};
constexpr SignaturePoints kPixelInput{Point::PixelIn};
constexpr SignaturePoints kPixelOutput{Point::PixelOut};
constexpr SignaturePoints kMeshPrimitive{Point::MeshPrimitiveOut};
constexpr SignaturePoints kThreadGroups{Point::ComputeIn, Point::AmplificationIn, Point::MeshIn};
constexpr SignaturePoints kPerPrimitiveInputs{Point::HullIn, Point::PatchConstantIn, Point::DomainIn, Point::GeometryIn,
                                              Point::PixelIn};
constexpr SignaturePoints kAnyVertex = kRasterized | kInTransit | kPixelInput | SignaturePoints{Point::MeshVertexOut};
/// Where the system gives a vertex's values no meaning.
constexpr SignaturePoints kUninterpreted = kVertexInput | kPatchConstants;

// clang-format off
constexpr auto kSemanticTable = std::to_array<SemanticInfo>({
    {"SV_Position", "float4", "Position", kAnyVertex, kUninterpreted,
     "A vertex's position in clip space, or a pixel's on the screen.", "FragCoord"},
    {"SV_ClipDistance", "float", "ClipDistance", kAnyVertex, kUninterpreted,
     "Distances to planes behind which primitives are cut off."},
    {"SV_CullDistance", "float", "CullDistance", kAnyVertex, kUninterpreted,
     "Distances to planes behind which whole primitives are dropped."},
    {"SV_VertexID", "uint", "VertexIndex", kVertexInput, {}, "The number of the vertex."},
    {"SV_InstanceID", "uint", "InstanceIndex", kVertexInput, kRasterized | kInTransit | kPixelInput,
     "The number of the instance."},
    {"SV_StartVertexLocation", "int", "BaseVertex", kVertexInput, {}, "The first vertex of the draw.", "", "", 68},
    {"SV_StartInstanceLocation", "uint", "BaseInstance", kVertexInput, {},
     "The first instance of the draw.", "", "", 68},
    {"SV_ViewID", "uint", "ViewIndex", kPerPrimitiveInputs | SignaturePoints{Point::VertexIn, Point::MeshIn}, {},
     "The view that is being rendered.", "", "", 61},
    {"SV_PrimitiveID", "uint", "PrimitiveId",
     kPerPrimitiveInputs | kMeshPrimitive | SignaturePoints{Point::GeometryOut}, {Point::GeometryVertexIn},
     "The number of the primitive or patch."},
    {"SV_RenderTargetArrayIndex", "uint", "Layer", kRasterized | kPixelInput | kMeshPrimitive,
     kInTransit | kUninterpreted, "The layer of the render target that a primitive goes to."},
    {"SV_ViewportArrayIndex", "uint", "ViewportIndex", kRasterized | kPixelInput | kMeshPrimitive,
     kInTransit | kUninterpreted, "The viewport that a primitive goes to."},
    {"SV_ShadingRate", "uint", "PrimitiveShadingRateKHR",
     kPixelInput | kMeshPrimitive | SignaturePoints{Point::VertexOut, Point::GeometryOut}, kInTransit | kRasterized,
     "How many pixels one run of the pixel shader covers.", "ShadingRateKHR", "", 64},
    {"SV_CullPrimitive", "bool", "CullPrimitiveEXT", kMeshPrimitive, kPixelInput,
     "Whether to drop a mesh shader's primitive."},
    {"SV_OutputControlPointID", "uint", "InvocationId", {Point::HullIn}, {},
     "The control point that a hull shader is computing."},
    {"SV_TessFactor", "float[]", "TessLevelOuter", kPatchConstants, {}, "How finely each edge of a patch is divided."},
    {"SV_InsideTessFactor", "float[]", "TessLevelInner", kPatchConstants, {},
     "How finely the inside of a patch is divided."},
    {"SV_DomainLocation", "float3", "TessCoord", {Point::DomainIn}, {}, "Where on its patch a vertex lies."},
    {"SV_GSInstanceID", "uint", "InvocationId", {Point::GeometryIn}, {}, "The instance of a geometry shader."},
    {"SV_IsFrontFace", "bool", "FrontFacing", kPixelInput, {Point::GeometryOut},
     "Whether the triangle faces the viewer."},
    {"SV_SampleIndex", "uint", "SampleId", kPixelInput, {},
     "The sample that is being shaded; reading it makes the shader run per sample."},
    {"SV_Coverage", "uint", "SampleMask", kPixelInput | kPixelOutput, {},
     "The samples that a pixel covers, as a bit mask."},
    {"SV_InnerCoverage", "uint", "FullyCoveredEXT", kPixelInput, {},
     "Whether the primitive is sure to cover the whole pixel."},
    {"SV_Barycentrics", "float3", "BaryCoordKHR", kPixelInput, {},
     "The weights of the triangle's vertices at this pixel.", "", "", 61},
    {"SV_Target", "float4", "", {}, kPixelOutput, "The colour for a render target, from 0 to 7."},
    {"SV_Depth", "float", "FragDepth", kPixelOutput, {}, "The depth to test and write."},
    {"SV_DepthGreaterEqual", "float", "FragDepth", kPixelOutput, {},
     "A depth that is no less than the rasterized one.", "", "DepthGreater"},
    {"SV_DepthLessEqual", "float", "FragDepth", kPixelOutput, {},
     "A depth that is no greater than the rasterized one.", "", "DepthLess"},
    {"SV_StencilRef", "uint", "FragStencilRefEXT", kPixelOutput, {},
     "The reference value for the stencil test.", "", "StencilRefReplacingEXT"},
    {"SV_DispatchThreadID", "uint3", "GlobalInvocationId", kThreadGroups, {},
     "The thread's place in the whole dispatch."},
    {"SV_GroupID", "uint3", "WorkgroupId", kThreadGroups, {}, "The place of the thread's group in the dispatch."},
    {"SV_GroupThreadID", "uint3", "LocalInvocationId", kThreadGroups, {}, "The thread's place in its group."},
    {"SV_GroupIndex", "uint", "LocalInvocationIndex", kThreadGroups, {},
     "The thread's place in its group, as one number."},
});

constexpr auto kVulkanBuiltInTable = std::to_array<SemanticInfo>({
    {"PointSize", "float", "PointSize", kAnyVertex, {}, "The size of a point, in pixels."},
    {"HelperInvocation", "bool", "HelperInvocation", kPixelInput, {},
     "Whether the pixel is shaded only for its neighbours' derivatives."},
    {"BaseVertex", "int", "BaseVertex", kVertexInput, {}, "The first vertex of the draw."},
    {"BaseInstance", "int", "BaseInstance", kVertexInput, {}, "The first instance of the draw."},
    {"DrawIndex", "int", "DrawIndex", {Point::VertexIn, Point::MeshIn, Point::AmplificationIn}, {},
     "The number of the draw in a multiple one."},
    {"DeviceIndex", "int", "DeviceIndex", kPerPrimitiveInputs | kThreadGroups | kVertexInput, {},
     "The device of a group that runs the shader."},
    {"ViewportMaskNV", "int[]", "ViewportMaskNV", kMeshPrimitive, {},
     "The viewports that a primitive goes to, as a bit mask."},
});
// clang-format on

const SemanticInfo* findIn(std::span<const SemanticInfo> table, std::string_view name) {
  const auto found =
      std::ranges::find_if(table, [name](const SemanticInfo& info) { return equalsIgnoringCase(info.name, name); });
  return found != table.end() ? &*found : nullptr;
}

}  // namespace

bool isInput(SignaturePoint point) {
  return !kOutputPoints.has(point);
}

std::string_view describe(SignaturePoint point) {
  return kPointNames[static_cast<std::size_t>(point)];
}

bool takesUserSemantics(SignaturePoint point) {
  return (kAnyVertex | kUninterpreted | kMeshPrimitive).has(point);
}

std::span<const SemanticInfo> allSemantics() {
  return kSemanticTable;
}

const SemanticInfo* findSemantic(std::string_view name) {
  return findIn(kSemanticTable, splitTrailingNumber(name).stem);
}

const SemanticInfo* findVulkanBuiltIn(std::string_view name) {
  return findIn(kVulkanBuiltInTable, name);
}

}  // namespace shaderd::hlsl
