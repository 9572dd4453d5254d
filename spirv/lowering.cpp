#include "spirv/lowering.h"

#include <algorithm>

#include "spirv/glsl/glsl_interface.h"
#include "spirv/hlsl/hlsl_interface.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/code/offset_sources.h"
#include "spirv/lower/module_header.h"
#include "spirv/lower/places/globals.h"

namespace shaderd::spirv {
namespace {

bool asksForVulkanMemoryModel(const Program& program) {
  const auto isTheCapability = [&](const SpirvAnnotation& annotation) {
    return annotation.kind == SpirvAnnotation::Kind::Capability &&
           program.names[annotation.name] == "VulkanMemoryModel";
  };
  return std::ranges::any_of(
      program.items, [&](const auto& item) { return std::ranges::any_of(item->moduleAnnotations, isTheCapability); });
}

std::vector<EntryPoint> chooseEntryPoints(Context& context, const CompileOptions& options) {
  std::vector<EntryPoint> chosen;
  for (const EntryPoint& entryPoint : context.program.linkage.entryPoints) {
    const Decl& function = context.program[entryPoint.function];
    const std::string& name = context.text(function.name);
    if (!options.entryPoint.empty() && name != options.entryPoint) {
      continue;
    }
    if (entryPoint.stage == Stage::Any) {
      const OriginScope origin(context, context.originOf(function));
      context.report(diag::kSpirvNoStage, name);
    }
    chosen.push_back(entryPoint);
  }
  if (chosen.empty() && !options.entryPoint.empty()) {
    context.report(diag::kSpirvNoSuchEntryPoint, options.entryPoint);
  }
  return chosen;
}

void lowerProgram(Context& context, const CompileOptions& options) {
  const Program& program = context.program;
  const std::vector<EntryPoint> entryPoints = chooseEntryPoints(context, options);
  if (context.hasFailed()) {
    return;
  }
  context.stage = program.options.stage;
  for (const auto& item : program.items) {
    applyAnnotations(context, item->moduleAnnotations);
  }
  applyAnnotations(context, program.linkage.moduleAnnotations);
  context.interface->begin();
  for (const EntryPoint& entryPoint : entryPoints) {
    context.stage = entryPoint.stage;
    context.interface->lowerEntryPoint(entryPoint);
    lowerPendingFunctions(context);
  }
  if (options.keepsUncalled) {
    addUncalledFunctions(context);
  }
  lowerPendingFunctions(context);
  context.interface->finish();
  if (context.module.functions().empty() && !options.keepsUncalled) {
    context.report(diag::kSpirvNoEntryPoint);
  }
}

/// How much a module may grow for the sake of constant offsets.
constexpr Word kMostIdsForOffsets = 100'000;

struct Attempt {
  Version version = Version::V1_0;
  bool usesVulkanMemoryModel = false;
  bool keepsRecipes = false;
  bool usesStorageBufferClass = false;
  bool tracesOffsets = false;
  Word mostIds = Binary::kMaxBound;
};

std::ptrdiff_t varyingOffsetCount(const Context& context) {
  return std::ranges::count(context.reports, diag::kSpirvVaryingOffset.code, &Report::code);
}

/// NVIDIA's cooperative types cannot be loaded from the `Uniform` buffers of SPIR-V before 1.3.
bool lacksStorageBufferClass(Context& context) {
  const Requirements& requirements = context.module.requirements();
  return (requirements.has(Capability::CooperativeMatrixNV) || requirements.has(Capability::CooperativeVectorNV)) &&
         context.bufferStorage() == StorageClass::Uniform;
}

Lowering lowerWith(const Program& program, const CompileOptions& options, Attempt attempt) {
  Lowering lowering{std::make_unique<Context>(program, attempt.version, attempt.usesVulkanMemoryModel)};
  Context& context = *lowering.context;
  context.mostIds = attempt.mostIds;
  context.module.keepsOrigins = options.keepsOrigins;
  if (attempt.keepsRecipes) {
    lowering.recipes = std::make_unique<Recipes>(context);
    context.recipes = lowering.recipes.get();
  }
  if (attempt.usesStorageBufferClass) {
    context.module.requireExtension("SPV_KHR_storage_buffer_storage_class");
  }
  if (program.options.language == Language::Glsl) {
    installGlslInterface(context);
  } else {
    installHlslInterface(context);
  }
  if (attempt.tracesOffsets) {
    context.offsetSources = &context.extension<OffsetSources>();
  }
  lowerProgram(context, options);
  bool fits = true;
  if (!context.hasFailed()) {
    addModuleHeader(context);
    fits = context.module.settle();
  }
  // The model changes every access to shared memory, and the need for it may show only at the last instruction.
  if (!attempt.usesVulkanMemoryModel && context.module.requirements().has(Capability::VulkanMemoryModel)) {
    attempt.usesVulkanMemoryModel = true;
    return lowerWith(program, options, attempt);
  }
  if (!attempt.usesStorageBufferClass && lacksStorageBufferClass(context)) {
    attempt.usesStorageBufferClass = true;
    return lowerWith(program, options, attempt);
  }
  if (const std::optional<VersionNeed> need = context.module.requirements().findTooNew()) {
    // A shader for a driver's own compiler names no version of SPIR-V, so it gets the one that it needs.
    if (!program.options.targetsSpirv()) {
      attempt.version = need->version;
      return lowerWith(program, options, attempt);
    }
    context.report(diag::kSpirvTooOld, need->name, std::to_string(static_cast<int>(need->version)));
  }
  if (!fits && !context.hasFailed()) {
    context.report(diag::kSpirvTooLarge);
  }
  if (!attempt.tracesOffsets && !context.hasFailed() && varyingOffsetCount(context) > 0) {
    attempt.tracesOffsets = true;
    attempt.mostIds = std::min(context.module.bound() + kMostIdsForOffsets, attempt.mostIds);
    Lowering traced = lowerWith(program, options, attempt);
    if (!traced.context->hasFailed() && varyingOffsetCount(*traced.context) < varyingOffsetCount(context)) {
      return traced;
    }
    // An edit to any function may be what makes the offset a constant.
    if (context.recipes != nullptr) {
      context.recipes->noteAllBodiesRead();
    }
  }
  return lowering;
}

}  // namespace

Compilation Lowering::summary() const {
  Compilation result{.reports = context->reports};
  if (!context->entryPoints.empty()) {
    result.entryPoint = context->entryPoints.front().name;
    result.stage = context->entryPoints.front().stage;
  }
  return result;
}

Lowering lower(const Program& program, const CompileOptions& options, bool keepsRecipes) {
  const int minor = std::clamp(program.options.spirvVersion - 10, 0, static_cast<int>(Version::V1_6));
  return lowerWith(program, options, {static_cast<Version>(minor), asksForVulkanMemoryModel(program), keepsRecipes});
}

Compilation compile(const Program& program, const CompileOptions& options) {
  const Lowering lowering = lower(program, options, false);
  Compilation result = lowering.summary();
  if (!lowering.context->hasFailed()) {
    result.binary = join(lowering.context->module.pieces());
  }
  return result;
}

}  // namespace shaderd::spirv
