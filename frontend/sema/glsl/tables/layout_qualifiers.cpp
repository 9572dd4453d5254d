#include "frontend/sema/glsl/tables/layout_qualifiers.h"

#include <algorithm>

#include "frontend/model/scalar.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/limits.h"
#include "frontend/support/letter_case.h"

namespace shaderd::glsl {
namespace {

constexpr Interfaces kIn{Interface::Input};
constexpr Interfaces kOut{Interface::Output};
constexpr Interfaces kUniform{Interface::Uniform};
constexpr Interfaces kBuffer{Interface::Buffer};
constexpr Interfaces kResources = kUniform | kBuffer;
constexpr Interfaces kHeap{Interface::Heap};
constexpr Interfaces kLaidOut = kResources | kHeap | Interfaces{Interface::Shared};

constexpr Placements kAlone{Placement::Default};
constexpr Placements kOnVariable{Placement::Variable};
constexpr Placements kOnBlock{Placement::Block};
constexpr Placements kOnMember{Placement::Member};
constexpr Placements kOnInstance = kOnVariable | kOnBlock;
constexpr Placements kOnDeclaration = kOnInstance | kOnMember;

constexpr ValueRange kNatural;
constexpr ValueRange kPositive{1};
constexpr ValueRange kPowerOfTwo{1, INT_MAX, true};

constexpr LayoutQualifier inputMode(std::string_view name, Availability availability, std::string_view spirv,
                                    std::string_view choice, std::string_view documentation) {
  return {name, LayoutRole::Mode, availability, kIn, kAlone, documentation, {}, spirv, choice};
}

constexpr LayoutQualifier inputPrimitive(std::string_view name, std::string_view spirv, int vertices) {
  return {name,  LayoutRole::InputPrimitive, only(kGeometry), kIn, kAlone, "The primitive that the shader takes.", {},
          spirv, "the input primitive",      vertices};
}

constexpr LayoutQualifier outputPrimitive(std::string_view name, Stages stages, std::string_view spirv, int vertices) {
  return {name,  LayoutRole::Mode,       only(stages), kOut, kAlone, "The primitive that the shader produces.", {},
          spirv, "the output primitive", vertices};
}

constexpr LayoutQualifier packingRule(std::string_view name, Packing packing, Availability availability,
                                      std::string_view documentation) {
  return {name, LayoutRole::Packing,      availability, kLaidOut, kAlone | kOnBlock, documentation, {}, {},
          {},   static_cast<int>(packing)};
}

constexpr LayoutQualifier imageFormat(
    std::string_view name, std::string_view spirv, Scalar texel,
    Availability availability = since(420, 0, "GL_ARB_shader_image_load_store GL_NV_image_formats")) {
  return {name,
          LayoutRole::Format,
          availability,
          kResources | kHeap | kIn | kOut | Interfaces{Interface::Parameter, Interface::StructMember},
          kOnVariable | kOnMember,
          "The format of the image's texels.",
          {},
          spirv,
          {},
          static_cast<int>(texel)};
}

constexpr LayoutQualifier localSize(std::string_view name, int axis, int maximum) {
  return {name,
          LayoutRole::LocalSize,
          only(kWorkgroupStages, feature::kComputeShaders),
          kIn,
          kAlone,
          "The number of invocations in a workgroup, along one axis.",
          ValueRange{1, maximum},
          {},
          name,
          axis};
}

constexpr LayoutQualifier localSizeId(std::string_view name, int axis) {
  return {name,
          LayoutRole::LocalSizeId,
          only(kWorkgroupStages, withSpirv()),
          kIn,
          kAlone,
          "The specialization constant that sets the workgroup's size along one axis.",
          kNatural,
          {},
          name,
          axis};
}

constexpr LayoutQualifier tileRate(std::string_view name, int axis, ValueRange range) {
  return {name,
          LayoutRole::TileRate,
          only(kCompute, feature::kTileShading),
          kIn,
          kAlone,
          "The number of a tile's pixels per invocation, along one axis.",
          range,
          {},
          name,
          axis};
}

constexpr LayoutQualifier depthMode(std::string_view name, std::string_view spirv, std::string_view documentation) {
  constexpr Availability kConservativeDepth =
      since(420, 0, "GL_ARB_conservative_depth GL_AMD_conservative_depth GL_EXT_conservative_depth");
  return {name,  LayoutRole::DepthMode, only(kFragment, kConservativeDepth), kOut, kOnVariable, documentation, {},
          spirv, "the depth bound"};
}

constexpr Availability kEarlyAndLateTests = only(kFragment, extension("GL_AMD_shader_early_and_late_fragment_tests"));

constexpr LayoutQualifier stencilMode(std::string_view name, std::string_view spirv, std::string_view choice) {
  return {name,
          LayoutRole::StencilMode,
          kEarlyAndLateTests,
          kOut,
          kOnVariable,
          "How the stencil reference that the shader writes compares with the original.",
          {},
          spirv,
          choice};
}

constexpr LayoutQualifier interlock(std::string_view name, std::string_view spirv, std::string_view extensions) {
  return inputMode(name, only(kFragment, extension(extensions)), spirv, "the interlock",
                   "Which fragments take turns in the critical section, and whether in order.");
}

constexpr LayoutQualifier blendSupport(std::string_view name) {
  return {name, LayoutRole::Mode, only(kFragment, since(0, 320, "GL_KHR_blend_equation_advanced")),
          kOut, kAlone,           "Lets the shader be used with an advanced blend equation."};
}

constexpr LayoutQualifier bindlessMode(std::string_view name, int isForImages, std::string_view documentation) {
  return {name,
          LayoutRole::Bindless,
          feature::kBindless,
          kUniform | kIn | kOut,
          kAlone | kOnDeclaration,
          documentation,
          {},
          {},
          {},
          isForImages};
}

constexpr std::string_view kInterlocks = "GL_ARB_fragment_shader_interlock GL_NV_fragment_shader_interlock";
constexpr Availability kLocations =
    since(330, 300, "GL_ARB_explicit_attrib_location GL_ARB_separate_shader_objects GL_EXT_separate_shader_objects");
constexpr Availability kFeedback = only(kVertexPipeline, feature::kEnhancedLayouts);
constexpr Availability kCoordinateConventions = only(kFragment, since(150, 0, "GL_ARB_fragment_coord_conventions"));
constexpr Availability kQuadControl = only(kFragment, extension("GL_EXT_shader_quad_control"));
constexpr Availability kDerivativesKhr = only(kWorkgroupStages, extension("GL_KHR_compute_shader_derivatives"));
constexpr Availability kDerivativesNv = only(kCompute, extension("GL_NV_compute_shader_derivatives"));
constexpr Availability kPushConstantBanks = extension("GL_NV_push_constant_bank");

// clang-format off
constexpr LayoutQualifier kLayoutQualifiers[] = {
  {"location", LayoutRole::Location, kLocations, kIn | kOut, kOnDeclaration,
   "The first slot of the interface that this occupies.", ValueRange{0, limit::kLocations - 1}},
  {"location", LayoutRole::Location, since(430, 310, "GL_ARB_explicit_uniform_location"), kUniform, kOnVariable,
   "The number by which the host sets this uniform.", kNatural},
  {"location", LayoutRole::Location, {}, {Interface::Payload, Interface::TileImage, Interface::Custom}, kOnInstance,
   "The number by which calls name this variable.", kNatural},
  {"component", LayoutRole::Component, feature::kEnhancedLayouts, kIn | kOut, kOnVariable | kOnMember,
   "The first component of its location that this occupies.", ValueRange{0, 3}},
  {"index", LayoutRole::Index, only(kFragment, since(330, 0, "GL_ARB_explicit_attrib_location "
   "GL_ARB_separate_shader_objects GL_EXT_blend_func_extended")), kOut, kOnVariable,
   "Which input of the blend equation this output is.", ValueRange{0, 1}},
  {"index", LayoutRole::Index, since(430, 0, "GL_ARB_explicit_uniform_location"), {Interface::Result}, kOnVariable,
   "The number by which the host selects this subroutine.", kNatural},
  {"set", LayoutRole::Set, {}, kResources, kOnInstance, "The descriptor set that holds this resource.", kNatural},
  {"binding", LayoutRole::Binding, since(420, 310, "GL_ARB_shading_language_420pack GL_ARB_shader_atomic_counters"),
   kResources, kOnInstance, "The binding point of this resource.", kNatural},
  {"offset", LayoutRole::Offset, {}, kLaidOut | kIn | kOut, kOnMember, "The member's offset in bytes.", kNatural},
  {"offset", LayoutRole::Offset, feature::kAtomicCounters, kUniform, kOnVariable,
   "The counter's offset in its buffer, in bytes.", kNatural},
  {"align", LayoutRole::Align, {}, kLaidOut, kOnBlock | kOnMember, "The least alignment in bytes.", kPowerOfTwo},
  {"input_attachment_index", LayoutRole::InputAttachmentIndex, onVulkan(), kUniform, kOnVariable,
   "Which input attachment of the subpass this is.", kNatural},
  {"constant_id", LayoutRole::ConstantId, withSpirv(), {Interface::Plain}, kOnVariable,
   "Makes a specialization constant, which the host can set by this number.", kNatural},
  {"stream", LayoutRole::Stream, only(kGeometry, since(150, 0)), kOut,
   kAlone | kOnDeclaration, "The vertex stream of an output.", kNatural},
  {"xfb_buffer", LayoutRole::XfbBuffer, kFeedback, kOut, kAlone | kOnDeclaration,
   "The transform feedback buffer that captures an output.", ValueRange{0, limit::kFeedbackBuffers - 1}},
  {"xfb_offset", LayoutRole::XfbOffset, kFeedback, kOut, kOnDeclaration,
   "Captures an output at this offset in bytes.", kNatural},
  {"xfb_stride", LayoutRole::XfbStride, kFeedback, kOut, kAlone | kOnDeclaration,
   "The bytes per vertex in a transform feedback buffer.", ValueRange{0, 4 * limit::kFeedbackComponents}},

  packingRule("std140", Packing::Std140, {}, "A fixed layout in which arrays and structs align to 16 bytes."),
  packingRule("std430", Packing::Std430,
              since(430, 310, "GL_ARB_shader_storage_buffer_object GL_EXT_scalar_block_layout"),
              "A fixed layout in which arrays and structs align as their contents do."),
  packingRule("scalar", Packing::Scalar, feature::kScalarLayout, "A layout in which all aligns as its scalars do."),
  packingRule("shared", Packing::Shared, withoutSpirv(), "The driver's layout, the same in every program."),
  packingRule("packed", Packing::Packed, withoutSpirv(), "The driver's layout, without the members that are unused."),
  {"row_major", LayoutRole::MatrixOrder, {}, kLaidOut, kAlone | kOnBlock | kOnMember,
   "Stores matrices row by row.", {}, {}, {}, 1},
  {"column_major", LayoutRole::MatrixOrder, {}, kLaidOut, kAlone | kOnBlock | kOnMember,
   "Stores matrices column by column."},

  {"push_constant", LayoutRole::PushConstant, onVulkan(), kUniform, kOnBlock,
   "A block whose values are recorded in the command buffer."},
  {"bank", LayoutRole::Decoration, kPushConstantBanks, kUniform, kOnBlock, "The bank that holds the push constants.",
   ValueRange{0, 7}, "BankNV"},
  {"member_offset", LayoutRole::Decoration, kPushConstantBanks, kUniform, kOnBlock,
   "The offset of the push constants in their bank.", kNatural, "MemberOffsetNV"},
  {"shaderRecordEXT", LayoutRole::ShaderRecord, only(kRayPipeline, feature::kRayTracingExt), kResources, kOnBlock,
   "A block in the shader binding table."},
  {"shaderRecordNV", LayoutRole::ShaderRecord, only(kRayPipeline, feature::kRayTracingNv), kResources, kOnBlock,
   "A block in the shader binding table."},
  {"hitobjectshaderrecordext", LayoutRole::Decoration, extension("GL_EXT_shader_invocation_reorder"), kBuffer, kOnBlock,
   "A block in the shader record of a hit object.", {}, "HitObjectShaderRecordBufferEXT"},
  {"hitobjectshaderrecordnv", LayoutRole::Decoration, extension("GL_NV_shader_invocation_reorder"), kBuffer, kOnBlock,
   "A block in the shader record of a hit object.", {}, "HitObjectShaderRecordBufferNV"},
  {"buffer_reference", LayoutRole::BufferReference, onVulkan(feature::kBufferReferences), kBuffer, kOnBlock,
   "Makes the block's name the type of a pointer to it."},
  {"buffer_reference_align", LayoutRole::ReferenceAlignment, feature::kBufferReferences, kBuffer, kOnBlock,
   "The alignment in bytes of every pointer to the block.", kPowerOfTwo},
  {"descriptor_heap", LayoutRole::DescriptorHeap, feature::kDescriptorHeaps, kResources, kAlone | kOnInstance,
   "Takes the resource from a descriptor heap."},
  {"descriptor_stride", LayoutRole::DescriptorStride, feature::kDescriptorHeaps, kResources, kOnInstance,
   "The bytes from one descriptor in the heap to the next.", kPowerOfTwo},
  {"descriptor_size", LayoutRole::DescriptorSize, feature::kStructuredHeaps, kHeap, kOnMember,
   "The bytes that a descriptor takes in the heap.", kPowerOfTwo},
  {"heap_offset", LayoutRole::HeapOffset, feature::kStructuredHeaps, kHeap | kResources, kOnInstance,
   "Where the block starts in the heap, in bytes.", kNatural},
  {"buffer_type", LayoutRole::BufferType, feature::kStructuredHeaps, kResources, kOnBlock,
   "Makes the block's name the type of a descriptor for it."},
  {"tile_attachmentQCOM", LayoutRole::TileAttachment, only(kFragment | kCompute, feature::kTileShading), kUniform,
   kOnVariable, "An attachment in tile memory."},
  bindlessMode("bindless_sampler", 0, "Lets the host set a sampler by its handle."),
  bindlessMode("bound_sampler", 0, "Lets the host set a sampler only by its texture unit."),
  bindlessMode("bindless_image", 1, "Lets the host set an image by its handle."),
  bindlessMode("bound_image", 1, "Lets the host set an image only by its image unit."),

  imageFormat("rgba32f", "Rgba32f", Scalar::Float, feature::kImages),
  imageFormat("rgba16f", "Rgba16f", Scalar::Float, feature::kImages),
  imageFormat("rg32f", "Rg32f", Scalar::Float),
  imageFormat("rg16f", "Rg16f", Scalar::Float),
  imageFormat("r11f_g11f_b10f", "R11fG11fB10f", Scalar::Float),
  imageFormat("r32f", "R32f", Scalar::Float, feature::kImages),
  imageFormat("r16f", "R16f", Scalar::Float),
  imageFormat("rgba16", "Rgba16", Scalar::Float),
  imageFormat("rgb10_a2", "Rgb10A2", Scalar::Float),
  imageFormat("rgba8", "Rgba8", Scalar::Float, feature::kImages),
  imageFormat("rg16", "Rg16", Scalar::Float),
  imageFormat("rg8", "Rg8", Scalar::Float),
  imageFormat("r16", "R16", Scalar::Float),
  imageFormat("r8", "R8", Scalar::Float),
  imageFormat("rgba16_snorm", "Rgba16Snorm", Scalar::Float),
  imageFormat("rgba8_snorm", "Rgba8Snorm", Scalar::Float, feature::kImages),
  imageFormat("rg16_snorm", "Rg16Snorm", Scalar::Float),
  imageFormat("rg8_snorm", "Rg8Snorm", Scalar::Float),
  imageFormat("r16_snorm", "R16Snorm", Scalar::Float),
  imageFormat("r8_snorm", "R8Snorm", Scalar::Float),
  imageFormat("rgba32i", "Rgba32i", Scalar::Int, feature::kImages),
  imageFormat("rgba16i", "Rgba16i", Scalar::Int, feature::kImages),
  imageFormat("rgba8i", "Rgba8i", Scalar::Int, feature::kImages),
  imageFormat("rg32i", "Rg32i", Scalar::Int),
  imageFormat("rg16i", "Rg16i", Scalar::Int),
  imageFormat("rg8i", "Rg8i", Scalar::Int),
  imageFormat("r32i", "R32i", Scalar::Int, feature::kImages),
  imageFormat("r16i", "R16i", Scalar::Int),
  imageFormat("r8i", "R8i", Scalar::Int),
  imageFormat("rgba32ui", "Rgba32ui", Scalar::Uint, feature::kImages),
  imageFormat("rgba16ui", "Rgba16ui", Scalar::Uint, feature::kImages),
  imageFormat("rgb10_a2ui", "Rgb10a2ui", Scalar::Uint),
  imageFormat("rgba8ui", "Rgba8ui", Scalar::Uint, feature::kImages),
  imageFormat("rg32ui", "Rg32ui", Scalar::Uint),
  imageFormat("rg16ui", "Rg16ui", Scalar::Uint),
  imageFormat("rg8ui", "Rg8ui", Scalar::Uint),
  imageFormat("r32ui", "R32ui", Scalar::Uint, feature::kImages),
  imageFormat("r16ui", "R16ui", Scalar::Uint),
  imageFormat("r8ui", "R8ui", Scalar::Uint),
  imageFormat("r64i", "R64i", Scalar::Int64, extension("GL_EXT_shader_image_int64")),
  imageFormat("r64ui", "R64ui", Scalar::Uint64, extension("GL_EXT_shader_image_int64")),

  {"num_views", LayoutRole::Mode, only(kVertex, extension("GL_OVR_multiview")), kIn, kAlone,
   "How many views the shader is run for.", kPositive, {}, "the number of views"},
  {"viewport_relative", LayoutRole::Decoration, only(kVertexPipeline, extension("GL_NV_viewport_array2")), kOut,
   kOnVariable, "Adds the viewport's index to gl_Layer.", {}, "ViewportRelativeNV"},
  {"secondary_view_offset", LayoutRole::Decoration, only(kVertexPipeline, extension("GL_NV_stereo_view_rendering")),
   kOut, kOnVariable, "What is added to gl_Layer for the second view.", ValueRange{INT_MIN},
   "SecondaryViewportRelativeNV"},
  {"passthrough", LayoutRole::Decoration, only(kGeometry, extension("GL_NV_geometry_shader_passthrough")), kIn,
   kOnDeclaration, "Copies an input to the output primitive.", {}, "PassthroughNV"},

  {"vertices", LayoutRole::OutputVertices, only(kControl), kOut, kAlone, "The number of vertices in the output patch.",
   ValueRange{1, limit::kPatchVertices}, "OutputVertices", "the number of output vertices"},
  inputMode("quads", only(kEvaluation), "Quads", "the input primitive", "Tessellates a quadrilateral."),
  inputMode("isolines", only(kEvaluation), "Isolines", "the input primitive", "Tessellates into lines."),
  inputMode("equal_spacing", only(kEvaluation), "SpacingEqual", "the spacing", "Cuts edges into equal parts."),
  inputMode("fractional_even_spacing", only(kEvaluation), "SpacingFractionalEven", "the spacing",
            "Cuts edges into an even number of parts, two of which may be shorter."),
  inputMode("fractional_odd_spacing", only(kEvaluation), "SpacingFractionalOdd", "the spacing",
            "Cuts edges into an odd number of parts, two of which may be shorter."),
  inputMode("cw", only(kEvaluation), "VertexOrderCw", "the vertex order", "Makes clockwise triangles."),
  inputMode("ccw", only(kEvaluation), "VertexOrderCcw", "the vertex order", "Makes counter-clockwise triangles."),
  inputMode("point_mode", only(kEvaluation), "PointMode", {}, "Makes a point of each vertex."),

  inputPrimitive("points", "InputPoints", 1),
  outputPrimitive("points", kGeometry | kMesh, "OutputPoints", 1),
  inputPrimitive("lines", "InputLines", 2),
  outputPrimitive("lines", kMesh, "OutputLinesEXT", 2),
  inputPrimitive("triangles", "Triangles", 3),
  inputMode("triangles", only(kEvaluation), "Triangles", "the input primitive", "Tessellates a triangle."),
  outputPrimitive("triangles", kMesh, "OutputTrianglesEXT", 3),
  inputPrimitive("lines_adjacency", "InputLinesAdjacency", 4),
  inputPrimitive("triangles_adjacency", "InputTrianglesAdjacency", 6),
  outputPrimitive("line_strip", kGeometry, "OutputLineStrip", 2),
  outputPrimitive("triangle_strip", kGeometry, "OutputTriangleStrip", 3),
  {"invocations", LayoutRole::Mode, only(kGeometry, feature::kGeometryInstancing), kIn, kAlone,
   "How often the shader runs for each primitive.", ValueRange{1, limit::kGeometryInvocations}, "Invocations",
   "the number of invocations"},
  {"max_vertices", LayoutRole::OutputVertices, only(kGeometry | kMesh), kOut, kAlone,
   "The most vertices that the shader produces.", ValueRange{0, limit::kGeometryOutputVertices}, "OutputVertices",
   "the number of output vertices"},
  {"max_primitives", LayoutRole::OutputPrimitives, only(kMesh), kOut, kAlone,
   "The most primitives that the shader produces.", ValueRange{0, limit::kMeshPrimitives}, "OutputPrimitivesEXT",
   "the number of output primitives"},

  {"origin_upper_left", LayoutRole::CoordinateMode, kCoordinateConventions, kIn, kOnVariable,
   "Counts gl_FragCoord from the top of the window.", {}, "OriginUpperLeft"},
  {"pixel_center_integer", LayoutRole::CoordinateMode, onOpenGl(kCoordinateConventions), kIn, kOnVariable,
   "Puts the centres of pixels at whole coordinates.", {}, "PixelCenterInteger"},
  depthMode("depth_any", {}, "The shader may write any depth."),
  depthMode("depth_greater", "DepthGreater", "The shader never lowers the depth."),
  depthMode("depth_less", "DepthLess", "The shader never raises the depth."),
  depthMode("depth_unchanged", "DepthUnchanged", "The shader writes only the original depth."),
  stencilMode("stencil_ref_unchanged_front_amd", "StencilRefUnchangedFrontAMD", "the front stencil bound"),
  stencilMode("stencil_ref_greater_front_amd", "StencilRefGreaterFrontAMD", "the front stencil bound"),
  stencilMode("stencil_ref_less_front_amd", "StencilRefLessFrontAMD", "the front stencil bound"),
  stencilMode("stencil_ref_unchanged_back_amd", "StencilRefUnchangedBackAMD", "the back stencil bound"),
  stencilMode("stencil_ref_greater_back_amd", "StencilRefGreaterBackAMD", "the back stencil bound"),
  stencilMode("stencil_ref_less_back_amd", "StencilRefLessBackAMD", "the back stencil bound"),
  inputMode("early_fragment_tests", only(kFragment, feature::kImages), "EarlyFragmentTests", {},
            "Runs the depth and stencil tests before the shader."),
  inputMode("early_and_late_fragment_tests_amd", kEarlyAndLateTests, "EarlyAndLateFragmentTestsAMD", {},
            "Lets the depth and stencil tests run both before and after the shader."),
  inputMode("post_depth_coverage", only(kFragment, extension("GL_ARB_post_depth_coverage GL_EXT_post_depth_coverage")),
            "PostDepthCoverage", {}, "Leaves the samples that failed the early tests out of gl_SampleMaskIn."),
  {"override_coverage", LayoutRole::Decoration, only(kFragment, extension("GL_NV_sample_mask_override_coverage")), kOut,
   kOnVariable, "Lets gl_SampleMask add samples that the primitive does not cover.", {}, "OverrideCoverageNV"},
  {"yuv", LayoutRole::Mode, only(kFragment, extension("GL_EXT_YUV_target")), kOut, kOnVariable,
   "An output that holds a YUV colour."},
  interlock("pixel_interlock_ordered", "PixelInterlockOrderedEXT", kInterlocks),
  interlock("pixel_interlock_unordered", "PixelInterlockUnorderedEXT", kInterlocks),
  interlock("sample_interlock_ordered", "SampleInterlockOrderedEXT", kInterlocks),
  interlock("sample_interlock_unordered", "SampleInterlockUnorderedEXT", kInterlocks),
  interlock("shading_rate_interlock_ordered", "ShadingRateInterlockOrderedEXT", "GL_NV_shading_rate_image"),
  interlock("shading_rate_interlock_unordered", "ShadingRateInterlockUnorderedEXT", "GL_NV_shading_rate_image"),
  inputMode("non_coherent_color_attachment_readEXT", only(kFragment, feature::kTileImages),
            "NonCoherentColorAttachmentReadEXT", {}, "Reads colour attachments out of rasterization order."),
  inputMode("non_coherent_depth_attachment_readEXT", only(kFragment, feature::kTileImages),
            "NonCoherentDepthAttachmentReadEXT", {}, "Reads the depth attachment out of rasterization order."),
  inputMode("non_coherent_stencil_attachment_readEXT", only(kFragment, feature::kTileImages),
            "NonCoherentStencilAttachmentReadEXT", {}, "Reads the stencil attachment out of rasterization order."),
  inputMode("non_coherent_attachment_readQCOM", only(kFragment, feature::kTileShading),
            "NonCoherentTileAttachmentReadQCOM", {}, "Reads tile attachments out of rasterization order."),
  inputMode("quad_derivatives", kQuadControl, "QuadDerivativesKHR", {}, "Derivatives need only a uniform quad."),
  inputMode("full_quads", kQuadControl, "RequireFullQuadsKHR", {}, "Fills every quad with helper invocations."),
  blendSupport("blend_support_multiply"),
  blendSupport("blend_support_screen"),
  blendSupport("blend_support_overlay"),
  blendSupport("blend_support_darken"),
  blendSupport("blend_support_lighten"),
  blendSupport("blend_support_colordodge"),
  blendSupport("blend_support_colorburn"),
  blendSupport("blend_support_hardlight"),
  blendSupport("blend_support_softlight"),
  blendSupport("blend_support_difference"),
  blendSupport("blend_support_exclusion"),
  blendSupport("blend_support_hsl_hue"),
  blendSupport("blend_support_hsl_saturation"),
  blendSupport("blend_support_hsl_color"),
  blendSupport("blend_support_hsl_luminosity"),
  blendSupport("blend_support_all_equations"),

  localSize("local_size_x", 0, limit::kWorkgroupWidth),
  localSize("local_size_y", 1, limit::kWorkgroupWidth),
  localSize("local_size_z", 2, limit::kWorkgroupDepth),
  localSizeId("local_size_x_id", 0),
  localSizeId("local_size_y_id", 1),
  localSizeId("local_size_z_id", 2),
  tileRate("shading_rate_xQCOM", 0, kPowerOfTwo),
  tileRate("shading_rate_yQCOM", 1, kPowerOfTwo),
  tileRate("shading_rate_zQCOM", 2, kPositive),
  inputMode("derivative_group_quadsKHR", kDerivativesKhr, "DerivativeGroupQuadsKHR", "the derivative group",
            "Takes derivatives over squares of four invocations."),
  inputMode("derivative_group_quadsNV", kDerivativesNv, "DerivativeGroupQuadsKHR", "the derivative group",
            "Takes derivatives over squares of four invocations."),
  inputMode("derivative_group_linearKHR", kDerivativesKhr, "DerivativeGroupLinearKHR", "the derivative group",
            "Takes derivatives over runs of four invocations."),
  inputMode("derivative_group_linearNV", kDerivativesNv, "DerivativeGroupLinearKHR", "the derivative group",
            "Takes derivatives over runs of four invocations."),
  {"primitive_culling", LayoutRole::Mode, extension("GL_EXT_ray_flags_primitive_culling"), {Interface::Plain}, kAlone,
   "Lets ray flags skip triangles or boxes."},
};
// clang-format on

}  // namespace

std::span<const LayoutQualifier> allLayoutQualifiers() {
  return kLayoutQualifiers;
}

std::span<const LayoutQualifier> findLayoutQualifier(std::string_view name) {
  const auto hasName = [name](const LayoutQualifier& row) { return equalsIgnoringCase(row.name, name); };
  const auto first = std::ranges::find_if(kLayoutQualifiers, hasName);
  return {first, std::find_if_not(first, std::end(kLayoutQualifiers), hasName)};
}

}  // namespace shaderd::glsl
