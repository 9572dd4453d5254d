// The built-in interface blocks and their members.
#include <algorithm>

#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

constexpr Availability kFixedOutputs = only(kVertexWriters, feature::kCompatibility);
constexpr Availability kFixedInputs = only(kFragment, feature::kCompatibility);
constexpr Availability kSecondView = only(kVertexWriters, extension("GL_NV_stereo_view_rendering"));
constexpr Availability kPerViewAttributes = only(kVertexWriters, extension("GL_NVX_multiview_per_view_attributes"));

// clang-format off
constexpr BuiltinVariable kPerVertex[] = {
  {"gl_Position", "out vec4", "Position", only(kVertexWriters), "The vertex's position in clip space."},
  {"gl_PointSize", "out float", "PointSize", only(kVertexWriters), "The size of the point, in pixels."},
  {"gl_ClipDistance", "out float[]", "ClipDistance", only(kVertexWriters, since(130, 0, "GL_EXT_clip_cull_distance")),
   "The vertex's distance to each clip plane."},
  {"gl_CullDistance", "out float[]", "CullDistance",
   only(kVertexWriters, since(450, 0, "GL_ARB_cull_distance GL_EXT_clip_cull_distance")),
   "The vertex's distance to each plane that culls whole primitives."},
  {"gl_SecondaryPositionNV", "out vec4", "SecondaryPositionNV", kSecondView,
   "The vertex's position in the second view."},
  {"gl_PositionPerViewNV", "out vec4[]", "PositionPerViewNV", kPerViewAttributes,
   "The vertex's position in each view."},
  {"gl_ViewportMask", "out int[]", "ViewportMaskNV", only(kControl, extension("GL_NV_viewport_array2")),
   "A bit for each viewport to draw to."},
  {"gl_SecondaryViewportMaskNV", "out int[]", "SecondaryViewportMaskNV", only(kControl, kSecondView),
   "A bit for each viewport of the second view."},
  {"gl_ViewportMaskPerViewNV", "out int[]", "ViewportMaskPerViewNV", only(kControl, kPerViewAttributes),
   "The viewports to draw to in each view."},
  {"gl_ClipVertex", "out vec4", "", kFixedOutputs, "The position that is compared with the user's clip planes."},
  {"gl_FrontColor", "out vec4", "", kFixedOutputs, "The primary colour of the front face."},
  {"gl_BackColor", "out vec4", "", kFixedOutputs, "The primary colour of the back face."},
  {"gl_FrontSecondaryColor", "out vec4", "", kFixedOutputs, "The secondary colour of the front face."},
  {"gl_BackSecondaryColor", "out vec4", "", kFixedOutputs, "The secondary colour of the back face."},
  {"gl_TexCoord", "out vec4[]", "", kFixedOutputs, "The vertex's texture coordinates."},
  {"gl_FogFragCoord", "out float", "", kFixedOutputs, "The distance from which fog is computed."},
};

constexpr BuiltinVariable kPerFragment[] = {
  {"gl_FogFragCoord", "in float", "", kFixedInputs, "The distance from which fog is computed."},
  {"gl_TexCoord", "in vec4[]", "", kFixedInputs, "The fragment's texture coordinates."},
  {"gl_Color", "in vec4", "", kFixedInputs, "The primary colour of the visible face."},
  {"gl_SecondaryColor", "in vec4", "", kFixedInputs, "The secondary colour of the visible face."},
};

constexpr BuiltinVariable kMeshPerVertexExt[] = {
  {"gl_Position", "out vec4", "Position", {}, "The vertex's position in clip space."},
  {"gl_PointSize", "out float", "PointSize", {}, "The size of the point, in pixels."},
  {"gl_ClipDistance", "out float[]", "ClipDistance", {}, "The vertex's distance to each clip plane."},
  {"gl_CullDistance", "out float[]", "CullDistance", {},
   "The vertex's distance to each plane that culls whole primitives."},
};

constexpr BuiltinVariable kMeshPerPrimitiveExt[] = {
  {"gl_PrimitiveID", "perprimitiveEXT out int", "PrimitiveId", {},
   "The number that the fragment shader gets for the primitive."},
  {"gl_Layer", "perprimitiveEXT out int", "Layer", {}, "The layer of the framebuffer to draw to."},
  {"gl_ViewportIndex", "perprimitiveEXT out int", "ViewportIndex", {}, "The viewport to draw to."},
  {"gl_CullPrimitiveEXT", "perprimitiveEXT out bool", "CullPrimitiveEXT", {}, "Whether to discard the primitive."},
  {"gl_PrimitiveShadingRateEXT", "perprimitiveEXT out int", "PrimitiveShadingRateKHR",
   extension("GL_EXT_fragment_shading_rate"), "The primitive's shading rate."},
};

constexpr BuiltinVariable kMeshPerVertexNv[] = {
  {"gl_Position", "out vec4", "Position", {}, "The vertex's position in clip space."},
  {"gl_PointSize", "out float", "PointSize", {}, "The size of the point, in pixels."},
  {"gl_ClipDistance", "out float[]", "ClipDistance", {}, "The vertex's distance to each clip plane."},
  {"gl_CullDistance", "out float[]", "CullDistance", {},
   "The vertex's distance to each plane that culls whole primitives."},
  {"gl_PositionPerViewNV", "perviewNV out vec4[4]", "PositionPerViewNV", {}, "The vertex's position in each view."},
  {"gl_ClipDistancePerViewNV", "perviewNV out float[4][8]", "ClipDistancePerViewNV", {},
   "The clip distances in each view."},
  {"gl_CullDistancePerViewNV", "perviewNV out float[4][8]", "CullDistancePerViewNV", {},
   "The cull distances in each view."},
};

constexpr BuiltinVariable kMeshPerPrimitiveNv[] = {
  {"gl_PrimitiveID", "perprimitiveNV out int", "PrimitiveId", {},
   "The number that the fragment shader gets for the primitive."},
  {"gl_Layer", "perprimitiveNV out int", "Layer", {}, "The layer of the framebuffer to draw to."},
  {"gl_ViewportIndex", "perprimitiveNV out int", "ViewportIndex", {}, "The viewport to draw to."},
  {"gl_ViewportMask", "perprimitiveNV out int[]", "ViewportMaskNV", {}, "A bit for each viewport to draw to."},
  {"gl_LayerPerViewNV", "perprimitiveNV perviewNV out int[4]", "LayerPerViewNV", {},
   "The layer to draw to in each view."},
  {"gl_ViewportMaskPerViewNV", "perprimitiveNV perviewNV out int[4][1]", "ViewportMaskPerViewNV", {},
   "The viewports to draw to in each view."},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> perVertexVariables() {
  return kPerVertex;
}

std::span<const BuiltinVariable> perFragmentVariables() {
  return kPerFragment;
}

const BuiltinBlock* findBuiltinBlock(std::string_view name) {
  static constexpr BuiltinBlock blocks[] = {
      {"gl_PerVertex", kPerVertex},
      {"gl_PerFragment", kPerFragment},
      {"gl_MeshPerVertexEXT", kMeshPerVertexExt},
      {"gl_MeshPerPrimitiveEXT", kMeshPerPrimitiveExt},
      {"gl_MeshPerVertexNV", kMeshPerVertexNv},
      {"gl_MeshPerPrimitiveNV", kMeshPerPrimitiveNv},
  };
  const auto found = std::ranges::find(blocks, name, &BuiltinBlock::name);
  return found == std::end(blocks) ? nullptr : found;
}

}  // namespace shaderd::glsl
