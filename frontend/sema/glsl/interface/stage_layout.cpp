#include "frontend/sema/glsl/interface/stage_layout.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/arrayed.h"
#include "frontend/sema/glsl/interface/feedback.h"
#include "frontend/sema/glsl/interface/packing.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/qualifiers/layout.h"
#include "frontend/sema/glsl/tables/features.h"

namespace shaderd::glsl {
namespace {

constexpr int kAxes = 3;

struct PragmaEffect {
  std::string_view pragma;
  SpirvAnnotation::Kind kind;
  std::string_view name;
};

constexpr PragmaEffect kPragmaEffects[] = {
    {"use_vulkan_memory_model", SpirvAnnotation::Kind::Capability, "VulkanMemoryModel"},
    {"use_variable_pointers", SpirvAnnotation::Kind::Capability, "VariablePointers"},
    {"use_storage_buffer", SpirvAnnotation::Kind::Extension, "SPV_KHR_storage_buffer_storage_class"},
    {"shader_64bit_indexing", SpirvAnnotation::Kind::ExecutionMode, "Shader64BitIndexingEXT"},
};

/// A choice that a stage must make, or that has a default.
struct StageChoice {
  Stages stages;
  std::string_view choice;
  /// The execution mode if the shader does not choose; with none, it has to.
  std::string_view fallback;
  std::string_view example;
};

constexpr StageChoice kStageChoices[] = {
    {kEvaluation, "the spacing", "SpacingEqual"},
    {kEvaluation, "the vertex order", "VertexOrderCcw"},
    {kGeometry | kEvaluation, "the input primitive", "", "layout(triangles) in;"},
    {kGeometry, "the output primitive", "", "layout(triangle_strip) out;"},
    {kMesh, "the output primitive", "", "layout(triangles) out;"},
    {kGeometry | kMesh, "the number of output vertices", "", "layout(max_vertices = ...) out;"},
    {kMesh, "the number of output primitives", "", "layout(max_primitives = ...) out;"},
};

/// What the language must have for a stage to exist.
constexpr Availability kStageRequirements[] = {
    only(kTessellation, feature::kTessellationShaders),
    only(kGeometry, feature::kGeometryShaders),
    only(kCompute, feature::kComputeShaders),
    only(kTask | kMesh, feature::kMeshShaders),
    only(kRayPipeline, since(460, 0)),
};

void annotateModule(Checker& checker, SpirvAnnotation::Kind kind, std::string_view name,
                    std::vector<ConstantId> operands = {}) {
  checker.builder.item().moduleAnnotations.push_back(
      {.kind = kind, .name = checker.names.intern(name), .operands = std::move(operands)});
}

/// Records what an entry decides. Returns false if an earlier one decided otherwise.
bool choose(Checker& checker, const LayoutEntry& entry) {
  const LayoutQualifier& row = *entry.row;
  if (row.choice.empty()) {
    return true;
  }
  const Fingerprint decision = fingerprintOf(row.spirv, entry.value);
  if (checker.builder.state("choice", row.choice).value_or(decision) != decision) {
    checker.report(diag::kGlslLayoutConflict, entry.range, row.name, row.choice);
    return false;
  }
  checker.builder.setState(decision, "choice", row.choice);
  return true;
}

std::optional<std::uint64_t> axisValue(Checker& checker, LayoutRole role, int axis) {
  return checker.builder.state("axis", role, axis);
}

bool isSetOnAnyAxis(Checker& checker, LayoutRole role) {
  return axisValue(checker, role, 0) || axisValue(checker, role, 1) || axisValue(checker, role, 2);
}

std::vector<ConstantId> axisConstants(Checker& checker, LayoutRole role) {
  std::vector<ConstantId> sizes;
  for (int axis = 0; axis < kAxes; ++axis) {
    const Component size{axisValue(checker, role, axis).value_or(1)};
    const std::optional<std::uint64_t> id =
        role == LayoutRole::LocalSize ? axisValue(checker, LayoutRole::LocalSizeId, axis) : std::nullopt;
    sizes.push_back(id ? checker.constants.intern(kUintType, {&size, 1}, {.detail = static_cast<std::uint32_t>(*id)})
                       : checker.constants.intern(kUintType, {&size, 1}));
  }
  return sizes;
}

void checkDerivativeGroup(Checker& checker, const LayoutEntry& entry) {
  if (!isSetOnAnyAxis(checker, LayoutRole::LocalSize) || isSetOnAnyAxis(checker, LayoutRole::LocalSizeId)) {
    return;
  }
  const auto size = [&](int axis) { return axisValue(checker, LayoutRole::LocalSize, axis).value_or(1); };
  if (entry.row->spirv == "DerivativeGroupQuadsKHR" && (size(0) % 2 != 0 || size(1) % 2 != 0)) {
    checker.report(diag::kGlslWorkgroupShape, entry.range, entry.row->name, "a workgroup of even width and height");
  } else if (entry.row->spirv == "DerivativeGroupLinearKHR" && size(0) * size(1) * size(2) % 4 != 0) {
    checker.report(diag::kGlslWorkgroupShape, entry.range, entry.row->name,
                   "a workgroup whose size is a multiple of 4");
  }
}

/// The length of `gl_PrimitiveIndicesNV` follows from two declarations, in either order.
void updatePrimitiveIndices(Checker& checker, const LayoutEntry& entry) {
  if (entry.row->choice == "the output primitive") {
    checker.builder.setState(entry.row->detail, "primitive vertices");
  }
  const std::optional<std::uint32_t> primitives = arrayedLength(checker, Arraying::OutputPrimitives);
  const std::optional<std::uint64_t> vertices = outputPrimitiveVertices(checker);
  if (primitives && vertices) {
    setArrayedLength(checker, Arraying::PrimitiveIndices, *primitives * *vertices, entry.range);
  }
}

void applyDefault(Checker& checker, const LayoutEntry& entry) {
  const LayoutQualifier& row = *entry.row;
  switch (row.role) {
    case LayoutRole::Mode:
    case LayoutRole::InputPrimitive:
    case LayoutRole::OutputVertices:
    case LayoutRole::OutputPrimitives:
      declareMode(checker, entry);
      break;
    case LayoutRole::LocalSize:
    case LayoutRole::LocalSizeId:
    case LayoutRole::TileRate:
      if (choose(checker, entry)) {
        checker.builder.setState(entry.value, "axis", row.role, row.detail);
      }
      break;
    default:
      break;
  }
}

/// A geometry shader that passes its input through produces the primitive that it takes.
void completePassthrough(Checker& checker) {
  const std::optional<std::uint32_t> vertices = arrayedLength(checker, Arraying::InputPrimitive);
  if (!vertices || checker.builder.state("choice", "the output primitive")) {
    return;
  }
  const bool isLine = *vertices == 2 || *vertices == 4;
  const std::string_view primitive = *vertices == 1 ? "points" : (isLine ? "line_strip" : "triangle_strip");
  const LayoutQualifier& row = findLayoutQualifier(primitive).back();
  declareMode(checker, LayoutEntry{&row});
  declareMode(checker, LayoutEntry{.row = &findLayoutQualifier("max_vertices").front(), .value = row.detail});
}

/// A layout that was refused may be the missing one, and has its error already.
void noteMissingLayout(Checker& checker, std::string_view example) {
  if (!checker.builder.state("refused default layout")) {
    recordFact(checker, fact::kMissingLayout, {}, {}, checker.names.intern(example).index());
  }
}

void completeChoices(Checker& checker) {
  const Stage stage = checker.stage();
  if (stage == Stage::Geometry && checker.isEnabled("GL_NV_geometry_shader_passthrough")) {
    completePassthrough(checker);
  }
  for (const StageChoice& choice : kStageChoices) {
    if (!choice.stages.has(stage) || checker.builder.state("choice", choice.choice)) {
      continue;
    }
    if (!choice.fallback.empty()) {
      declareMode(checker, choice.fallback);
    } else {
      noteMissingLayout(checker, choice.example);
    }
  }
  if (stage == Stage::Geometry && !hasMode(checker, "Invocations")) {
    declareMode(checker, "Invocations", {checker.constants.integer(1, Scalar::Uint)});
  }
  if (stage == Stage::Fragment && !hasMode(checker, "OriginUpperLeft")) {
    declareMode(checker, checker.options().api == Api::Vulkan ? "OriginUpperLeft" : "OriginLowerLeft");
  }
  if (stage == Stage::Compute && checker.isEnabled("GL_KHR_compute_shader_derivatives") &&
      !checker.builder.state("choice", "the derivative group")) {
    noteMissingLayout(checker, "layout(derivative_group_quadsKHR) in;");
  }
  if (hasMode(checker, "PostDepthCoverage") && checker.isEnabled("GL_ARB_post_depth_coverage")) {
    declareMode(checker, "EarlyFragmentTests");
  }
}

}  // namespace

void declareMode(Checker& checker, std::string_view name, std::vector<ConstantId> operands) {
  if (!hasMode(checker, name)) {
    checker.builder.setState(1, "mode", name);
    annotateModule(checker, SpirvAnnotation::Kind::ExecutionMode, name, std::move(operands));
  }
}

void declareMode(Checker& checker, const LayoutEntry& entry) {
  const LayoutQualifier& row = *entry.row;
  if (!choose(checker, entry)) {
    return;
  }
  if (!row.spirv.empty()) {
    declareMode(checker, row.spirv, operandsOf(checker, entry));
  }
  if (row.role == LayoutRole::InputPrimitive) {
    setArrayedLength(checker, Arraying::InputPrimitive, row.detail, entry.range);
  } else if (row.role == LayoutRole::OutputVertices) {
    setArrayedLength(checker, Arraying::OutputVertices, entry.value, entry.range);
  } else if (row.role == LayoutRole::OutputPrimitives) {
    setArrayedLength(checker, Arraying::OutputPrimitives, entry.value, entry.range);
  } else if (row.name == "primitive_culling") {
    annotateModule(checker, SpirvAnnotation::Kind::Capability, "RayTraversalPrimitiveCullingKHR");
  }
  if (checker.stage() == Stage::Mesh) {
    updatePrimitiveIndices(checker, entry);
  }
}

std::optional<std::uint64_t> outputPrimitiveVertices(Checker& checker) {
  return checker.builder.state("primitive vertices");
}

bool hasMode(Checker& checker, std::string_view name) {
  return checker.builder.state("mode", name).has_value();
}

void checkDefaultLayout(Checker& checker, const WrittenQualifiers& written) {
  for (const WrittenKeyword& keyword : written.keywords) {
    const KeywordKind kind = keyword.keyword->kind;
    const bool isApplied = keyword.keyword->interfaces.has(written.interface) || kind == KeywordKind::Invariant;
    if (kind != KeywordKind::Layout && kind != KeywordKind::Storage && kind != KeywordKind::Spirv && isApplied) {
      refuse(checker, &keyword, describeSite(written.interface, Placement::Default));
    }
  }
  for (auto entry = written.layout.begin(); entry != written.layout.end(); ++entry) {
    // Within one declaration, the last word counts.
    const auto overrides = [&](const LayoutEntry& later) {
      return !later.row->choice.empty() && later.row->choice == entry->row->choice;
    };
    if (std::none_of(entry + 1, written.layout.end(), overrides)) {
      applyDefault(checker, *entry);
    }
  }
  for (const LayoutEntry& entry : written.layout) {
    checkDerivativeGroup(checker, entry);
  }
  if (written.hasRefusedLayout) {
    checker.builder.setState(1, "refused default layout");
  }
  setPackingDefaults(checker, written);
  setFeedbackDefaults(checker, written);
}

void requireStage(Checker& checker, SourceRange range) {
  const Stage stage = checker.stage();
  for (const Availability& requirement : kStageRequirements) {
    if (requirement.stages.has(stage)) {
      checker.require(requirement, range, "a " + std::string(stageName(stage)) + " shader");
    }
  }
  if (checker.options().api == Api::Vulkan) {
    checker.require(since(140, 310), range, "compiling for Vulkan");
  } else if (checker.options().api == Api::OpenGlSpirv) {
    checker.require(since(330, 310), range, "compiling for OpenGL's SPIR-V");
  }
  if (checker.version().atLeast(150, 0) && checker.version().profile == Profile::Compatibility) {
    warnOfGlslang(checker, range, "the compatibility profile when it makes SPIR-V");
  }
}

void completeStageLayout(Checker& checker) {
  const Stage stage = checker.stage();
  completeChoices(checker);
  if (isSetOnAnyAxis(checker, LayoutRole::TileRate)) {
    declareMode(checker, "TileShadingRateQCOM", axisConstants(checker, LayoutRole::TileRate));
  } else if (kWorkgroupStages.has(stage)) {
    declareMode(checker, "LocalSize", axisConstants(checker, LayoutRole::LocalSize));
  }
  for (const PragmaEffect& effect : kPragmaEffects) {
    if (checker.builder.state(state::kPragma, effect.pragma)) {
      annotateModule(checker, effect.kind, effect.name);
    }
  }
  if (checker.builder.state(state::kPragma, fact::kInvariantAll)) {
    recordFact(checker, fact::kInvariantAll, {}, {});
  }
  if ((kTask | kMesh).has(stage) && checker.has(feature::kMeshNv) && !checker.has(feature::kMeshExt)) {
    annotateModule(checker, SpirvAnnotation::Kind::Capability, "MeshShadingNV");
  }
  if (kRayPipeline.has(stage) && checker.has(feature::kRayTracingNv)) {
    annotateModule(checker, SpirvAnnotation::Kind::Capability, "RayTracingNV");
  }
}

ConstantId workgroupSize(Checker& checker, SourceRange range) {
  const bool isDeclared =
      isSetOnAnyAxis(checker, LayoutRole::LocalSize) || isSetOnAnyAxis(checker, LayoutRole::LocalSizeId);
  if (!isDeclared && checker.stage() != Stage::Any && !checker.builder.state(state::kLacksInclude)) {
    checker.report(diag::kGlslMissingLayout, range, "a use of 'gl_WorkGroupSize'", "local_size_x = ...");
  }
  const std::vector<ConstantId> sizes = axisConstants(checker, LayoutRole::LocalSize);
  std::vector<Component> defaults;
  defaults.reserve(kAxes);
  for (const ConstantId size : sizes) {
    defaults.push_back(checker.constants[size].components.front());
  }
  const TypeId type = checker.types.vector(Scalar::Uint, kAxes);
  if (!isSetOnAnyAxis(checker, LayoutRole::LocalSizeId)) {
    return checker.constants.intern(type, defaults);
  }
  return checker.constants.intern(type, defaults, {.kind = ExprKind::Construct, .operands = sizes});
}

}  // namespace shaderd::glsl
