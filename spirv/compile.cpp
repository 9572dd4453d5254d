// Runs the lowering over a whole program.
#include "spirv/compile.h"

#include <algorithm>

#include "spirv/glsl/glsl_interface.h"
#include "spirv/hlsl/hlsl_interface.h"
#include "spirv/lower/calls.h"
#include "spirv/lower/globals.h"
#include "spirv/lower/module_header.h"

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

Compilation compileWith(const Program& program, const CompileOptions& options, Version version,
                        bool usesVulkanMemoryModel) {
  Context context(program, version, usesVulkanMemoryModel);
  if (program.options.language == Language::Glsl) {
    installGlslInterface(context);
  } else {
    installHlslInterface(context);
  }
  lowerProgram(context, options);
  Compilation result;
  if (!context.hasFailed()) {
    addModuleHeader(context);
    result.binary = context.module.finish();
  }
  // The model changes every access to shared memory, and the need for it may show only at the last instruction.
  if (!usesVulkanMemoryModel && context.module.requirements().has(Capability::VulkanMemoryModel)) {
    return compileWith(program, options, version, true);
  }
  if (const Entry* capability = context.module.requirements().findTooNew()) {
    // A shader for a driver's own compiler names no version of SPIR-V, so it gets the one that it needs.
    if (!program.options.targetsSpirv()) {
      return compileWith(program, options, capability->version, usesVulkanMemoryModel);
    }
    context.report(diag::kSpirvTooOld, capability->name(), std::to_string(static_cast<int>(capability->version)));
    result.binary.reset();
  }
  if (!result.binary && !context.hasFailed()) {
    context.report(diag::kSpirvTooLarge);
  }
  result.reports = std::move(context.reports);
  if (!context.entryPoints.empty()) {
    result.entryPoint = context.entryPoints.front().name;
    result.stage = context.entryPoints.front().stage;
  }
  return result;
}

}  // namespace

Compilation compile(const Program& program, const CompileOptions& options) {
  const int minor = std::clamp(program.options.spirvVersion - 10, 0, static_cast<int>(Version::V1_6));
  return compileWith(program, options, static_cast<Version>(minor), asksForVulkanMemoryModel(program));
}

}  // namespace shaderd::spirv
