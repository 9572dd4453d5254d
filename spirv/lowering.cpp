#include "spirv/lowering.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "frontend/support/format.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/entry_point_rules.h"
#include "spirv/lower/module_options.h"
#include "spirv/lower/places/globals.h"
#include "spirv/passes/legalize.h"
#include "spirv/passes/qualifiers.h"

namespace shaderd::spirv {
namespace {

bool hasErrors(const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings,
                             [](const Finding& each) { return each.message.kind->severity == Severity::Error; });
}

/// Functions keep the order of the source, so that a new call does not reorder the listing.
void sortBySource(std::vector<FunctionRef>& functions) {
  std::ranges::stable_sort(functions, {},
                           [](const FunctionRef& each) { return std::pair(each->origin.item, each->origin.begin); });
}

}  // namespace

Lowering::Lowering(const Program& program, CompileOptions options) : options_(std::move(options)), context_(program) {
  for (const auto& item : program.items) {
    applyAnnotations(context_, item->moduleAnnotations);
  }
  applyAnnotations(context_, program.linkage.moduleAnnotations);
  context_.interface->begin();
  declareEntryPoints();
  applyModuleOptions(context_);
  firstFindings_ = std::exchange(context_.function().findings, {});
}

void Lowering::declareEntryPoints() {
  for (const EntryPoint& entryPoint : context_.program.linkage.entryPoints) {
    const Decl& function = context_.program[entryPoint.function];
    const std::string& name = context_.text(function.name);
    if (!options_.entryPoint.empty() && name != options_.entryPoint) {
      continue;
    }
    if (entryPoint.stage == Stage::Any) {
      const OriginScope origin(context_, context_.originOf(function));
      context_.report(diag::kSpirvNoStage, name);
      continue;
    }
    context_.function().stage = entryPoint.stage;
    context_.shader.entries.push_back(context_.interface->declareEntryPoint(entryPoint));
  }
  if (context_.shader.entries.empty() && !context_.hasFailed() && !options_.entryPoint.empty()) {
    context_.report(diag::kSpirvNoSuchEntryPoint, options_.entryPoint);
  } else if (context_.shader.entries.empty() && !context_.hasFailed() && !options_.keepsUncalled &&
             findExports(context_.program).empty()) {
    context_.report(diag::kSpirvNoEntryPoint);
  }
}

void Lowering::collectFunctions(Shader& shader) {
  FunctionCache& functions = context_.functions;
  functions.beginCollection();
  for (const ShaderEntry& entry : shader.entries) {
    functions.collect(std::span(&entry.function, 1), shader, findings_);
  }
  collectExports(context_, shader, findings_);
  if (options_.keepsUncalled) {
    std::ranges::copy(instantiateUncalled(context_, options_.uncalledFile), std::back_inserter(shader.keptFunctions));
    functions.collect(shader.keptFunctions, shader, findings_);
  }
}

std::optional<Shader> Lowering::link() {
  findings_ = firstFindings_;
  const auto takeFindings = [this](std::vector<Finding> more) {
    findings_.insert(findings_.end(), more.begin(), more.end());
    return !hasErrors(findings_);
  };
  Shader shader = context_.shader;
  collectFunctions(shader);
  if (!takeFindings(std::exchange(context_.function().findings, {}))) {
    return std::nullopt;
  }

  if (options_.debugInfo != DebugInfo::None) {
    debugInfo_.emplace(context_, options_.sourceFolder, options_.debugInfo == DebugInfo::SourceLevel,
                       options_.optimization != Optimization::None);
    debugInfo_->markVariables(shader);
  }
  // `precise` comes before legalization, which must not fold what it covers. `NonUniform` comes after, when the indices
  // of references have found their arrays.
  if (context_.program.options.module.isIeeeStrict) {
    makeAllPrecise(module(), shader);
  }
  propagatePrecise(module(), shader,
                   context_.conventions.spreadsPreciseThroughCalls ? Trace::Reach::Shader : Trace::Reach::Function);
  if (!takeFindings(legalize(module(), shader))) {
    return std::nullopt;
  }
  propagateNonUniform(module(), shader);

  context_.interface->link(shader);
  checkEntryPoints(context_, shader);
  sortBySource(shader.functions);
  return takeFindings(std::exchange(context_.function().findings, {})) ? std::optional(std::move(shader))
                                                                       : std::nullopt;
}

Compilation Lowering::summary() const {
  Compilation result{.reports = toReports(context_.program, findings_)};
  if (!context_.shader.entries.empty()) {
    result.entryPoint = context_.shader.entries.front().name;
    result.stage = context_.shader.entries.front().stage;
  }
  return result;
}

std::optional<Intermediate> lowerToIntermediate(const Program& program, const CompileOptions& options) {
  Lowering lowering(program, options);
  std::optional<Shader> shader = lowering.link();
  return shader ? std::optional(Intermediate{lowering.module(), std::move(*shader)}) : std::nullopt;
}

std::vector<Report> toReports(const Program& program, std::span<const Finding> findings) {
  const auto locate = [&](const Origin& origin) {
    return origin ? program.items[origin.item]->locate({origin.begin, origin.end}) : Location{program.root.get()};
  };
  std::vector<Report> reports;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string>> seen;
  for (const auto& [message, notes] : findings) {
    std::string text = substitute(message.kind->message, message.arguments);
    if (!seen.emplace(message.origin.item, message.origin.begin, text).second) {
      continue;
    }
    reports.push_back({message.kind->code, message.kind->severity, std::move(text), locate(message.origin)});
    for (const Finding::Remark& note : notes) {
      reports.back().notes.push_back({locate(note.origin), substitute(note.kind->message, note.arguments)});
    }
  }
  return reports;
}

}  // namespace shaderd::spirv
