#include "frontend/sema/glsl/interface/unit_rules.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/model/language_features.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/builtin_calls/ray_locations.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/arrayed.h"
#include "frontend/sema/glsl/materials/materials.h"
#include "frontend/support/format.h"

namespace shaderd::glsl {
namespace {

using PlacedFact = UnitContext::PlacedFact;

std::vector<PlacedFact> factsWithText(const UnitContext& unit, std::string_view text) {
  const Name name = unit.program.names.intern(text);
  std::vector<PlacedFact> found;
  for (const PlacedFact& placed : unit.facts()) {
    if (placed.fact->kind == Fact::Kind::Other && placed.fact->text == name) {
      found.push_back(placed);
    }
  }
  return found;
}

const std::string& nameOfSubject(const UnitContext& unit, const PlacedFact& placed) {
  return unit.program.names[unit.program[placed.fact->subject].name];
}

void findMain(UnitContext& unit) {
  const Program& program = unit.program;
  const Name main = program.names.intern("main");
  for (const Decl* declaration : unit.declarations()) {
    if (declaration->kind == DeclKind::Function && declaration->name == main && declaration->parameters.empty() &&
        declaration->flags.has(DeclFlag::Definition)) {
      unit.linkage.entryPoints.push_back({declaration->id, program.options.stage});
      return;
    }
  }
}

void checkCallGraph(UnitContext& unit) {
  std::vector<DeclId> functions;
  for (const Decl* declaration : unit.declarations()) {
    if (declaration->kind == DeclKind::Function && declaration->flags.has(DeclFlag::Definition)) {
      functions.push_back(declaration->canonical());
    }
  }
  checkRecursion(unit, functions);
}

void findDroppedFunctions(UnitContext& unit) {
  if (!unit.program.options.features.has(LanguageFeature::DropsUncalled) || unit.linkage.entryPoints.empty()) {
    return;
  }
  std::vector<DeclId> roots = {unit.linkage.entryPoints.front().function};
  for (const PlacedFact& inInitializer : unit.factsIn({})) {
    if (inInitializer.fact->kind == Fact::Kind::Call) {
      roots.push_back(inInitializer.fact->subject);
    }
  }
  const std::vector<DeclId> reached = unit.reachableFrom(roots);
  const std::unordered_set<DeclId> kept(reached.begin(), reached.end());
  for (const Decl* declaration : unit.declarations()) {
    if (declaration->kind == DeclKind::Function && !kept.contains(declaration->canonical())) {
      unit.linkage.droppedFunctions.insert(declaration->id);
    }
  }
}

/// The body may be in a file that is linked with this one, but glslc links nothing.
void warnOfMissingBodies(UnitContext& unit) {
  const Program& program = unit.program;
  if (!program.options.targetsSpirv() || unit.linkage.entryPoints.empty()) {
    return;
  }
  for (const DeclId function : unit.reachableFrom(unit.linkage.entryPoints.front().function)) {
    for (const PlacedFact& placed : unit.factsIn(function)) {
      const Decl* callee =
          placed.fact->kind == Fact::Kind::Call ? &program.definitionOf(placed.fact->subject) : nullptr;
      if (callee != nullptr && !callee->flags.hasAny({DeclFlag::Definition, DeclFlag::BuiltIn}) &&
          program.annotationsOf(callee->qualifiers).spirv.empty()) {
        unit.report(diag::kGlslangRefuses, placed,
                    "a call of " + inQuotes(program.names[callee->name]) +
                        ", which has no body, unless another file is linked");
      }
    }
  }
}

/// Mesa and browsers hold to the rule that `#extension` comes first. A host with a dialect rearranges the text.
void warnOfLateExtensions(UnitContext& unit) {
  const Program& program = unit.program;
  const auto isOwnCode = [&program](const Decl* declaration) {
    return !declaration->macro && !declaration->isBuiltIn() &&
           program.locateName(declaration->id).file != program.preamble.get();
  };
  const auto first = std::ranges::find_if(unit.declarations(), isOwnCode);
  if (program.options.targetsSpirv() || !program.options.features.empty() || first == unit.declarations().end()) {
    return;
  }
  for (const PlacedFact& placed : unit.factsIn({})) {
    if (placed.fact->kind == Fact::Kind::ExtensionDirective &&
        placed.item->index > program.itemOf((*first)->id)->index) {
      unit.report(diag::kGlslLateExtension, placed);
    }
  }
}

void checkRedeclarationOrder(UnitContext& unit) {
  const Name use = unit.program.names.intern(fact::kUse);
  const Name redeclaration = unit.program.names.intern(fact::kRedeclaration);
  std::unordered_map<DeclId, bool> isUsed;
  for (const PlacedFact& placed : unit.facts()) {
    if (placed.fact->text == use) {
      isUsed[placed.fact->subject] = true;
    } else if (placed.fact->text == redeclaration && isUsed[placed.fact->subject]) {
      unit.report(diag::kGlslRedeclaredAfterUse, placed, nameOfSubject(unit, placed));
    }
  }
}

/// An array that is sized after it was indexed must hold those indices.
void checkLateSizes(UnitContext& unit) {
  const Program& program = unit.program;
  for (const Decl* declaration : unit.declarations()) {
    const Type& type = program.types[declaration->type];
    if (declaration->kind != DeclKind::Variable || !declaration->first || !type.isArray() || type.count == 0) {
      continue;
    }
    const std::uint32_t needed = program.implicitLength(declaration->first);
    if (needed > type.count) {
      unit.report(diag::kGlslSizeBelowIndex, declaration->id, program.names[declaration->name],
                  std::to_string(type.count), std::to_string(needed - 1));
    }
  }
}

void sizeArrayedVariables(UnitContext& unit) {
  const Program& program = unit.program;
  std::vector<const Decl*> variables(unit.declarations().begin(), unit.declarations().end());
  for (const PlacedFact& use : factsWithText(unit, fact::kUse)) {
    variables.push_back(&program.definitionOf(use.fact->subject));
  }
  for (const Arraying arraying :
       {Arraying::InputPrimitive, Arraying::OutputVertices, Arraying::OutputPrimitives, Arraying::PrimitiveIndices}) {
    const std::vector<PlacedFact> layouts = factsWithText(unit, lengthSourceOf(arraying));
    if (layouts.empty()) {
      continue;
    }
    const auto length = static_cast<std::uint32_t>(layouts.front().fact->value);
    for (const Decl* variable : variables) {
      if (variable->kind != DeclKind::Variable || !program.types[variable->type].isUnsizedArray() ||
          arrayingOf(program, *variable) != arraying) {
        continue;
      }
      std::uint32_t& implied = unit.linkage.implicitLengths[variable->canonical()];
      if (implied > length) {
        unit.report(diag::kGlslSizeBelowIndex, layouts.front(), program.names[variable->name], std::to_string(length),
                    std::to_string(implied - 1));
      }
      implied = length;
    }
  }
}

void addModeIfNamed(UnitContext& unit, std::span<const PlacedFact> uses, std::string_view builtIn,
                    std::string_view mode) {
  const Program& program = unit.program;
  const auto namesIt = [&](const PlacedFact& use) {
    return program.names[program.annotationsOf(program[use.fact->subject].qualifiers).builtIn] == builtIn;
  };
  if (std::ranges::any_of(uses, namesIt)) {
    unit.linkage.moduleAnnotations.push_back({SpirvAnnotation::Kind::ExecutionMode, program.names.intern(mode)});
  }
}

/// A critical section is ordered by pixel unless a layout says otherwise.
void addDefaultInterlock(UnitContext& unit) {
  const Program& program = unit.program;
  const auto isInterlock = [&program](const SpirvAnnotation& mode) {
    return program.names[mode.name].find("Interlock") != std::string::npos;
  };
  const auto namesInterlock = [&](const auto& item) {
    return std::ranges::any_of(item->moduleAnnotations, isInterlock);
  };
  if (!factsWithText(unit, fact::kInterlock).empty() && std::ranges::none_of(program.items, namesInterlock)) {
    unit.linkage.moduleAnnotations.push_back(
        {SpirvAnnotation::Kind::ExecutionMode, program.names.intern("PixelInterlockOrderedEXT")});
  }
}

/// Outputs of different groups cannot be written by one shader. Those in no group give an empty one.
std::string_view exclusiveGroupOf(const UnitContext& unit, const PlacedFact& write) {
  const std::string& name = nameOfSubject(unit, write);
  if (unit.program.options.stage != Stage::Fragment) {
    return name == "gl_ClipVertex" || name == "gl_ClipDistance" ? std::string_view(name) : std::string_view();
  }
  if (!unit.program[write.fact->subject].isBuiltIn()) {
    return "user";
  }
  return name == "gl_FragColor" || name == "gl_FragData" ? std::string_view(name) : std::string_view();
}

void checkWrites(UnitContext& unit) {
  const std::vector<PlacedFact> writes = factsWithText(unit, fact::kWrite);
  // Vulkan wants the mode even where the depth is only read.
  addModeIfNamed(unit, factsWithText(unit, fact::kUse), "FragDepth", "DepthReplacing");
  addModeIfNamed(unit, writes, "FragStencilRefEXT", "StencilRefReplacingEXT");
  const PlacedFact* first = nullptr;
  for (const PlacedFact& write : writes) {
    const std::string_view group = exclusiveGroupOf(unit, write);
    if (group.empty()) {
      continue;
    }
    if (first == nullptr) {
      first = &write;
    } else if (group != exclusiveGroupOf(unit, *first)) {
      unit.report(diag::kGlslExclusiveOutputs, write, nameOfSubject(unit, *first), nameOfSubject(unit, write));
      return;
    }
  }
}

void checkUnplacedOutputs(UnitContext& unit) {
  const auto isOutput = [](const Decl* declaration) {
    return declaration->kind == DeclKind::Variable && declaration->qualifiers.storage == Storage::Output &&
           !declaration->isBuiltIn() && !declaration->first;
  };
  if (std::ranges::count_if(unit.declarations(), isOutput) > 1) {
    for (const PlacedFact& output : factsWithText(unit, fact::kUnplacedOutput)) {
      unit.report(diag::kGlslMissingLayout, output, "each of several fragment outputs", "location = ...");
    }
  }
}

/// OpenGL links several shaders into a stage, and another may have the declaration. A module has to be whole.
void checkStageLayout(UnitContext& unit) {
  const Program& program = unit.program;
  if (unit.linkage.entryPoints.empty() || !program.options.targetsSpirv()) {
    return;
  }
  for (const PlacedFact& missing : factsWithText(unit, fact::kMissingLayout)) {
    unit.report(diag::kGlslMissingStageLayout, unit.linkage.entryPoints.front().function,
                stageName(program.options.stage), program.names[Name(missing.fact->value)]);
  }
}

}  // namespace

void checkUnit(UnitContext& unit) {
  if (hasMaterials(unit.program.options)) {
    findProcessors(unit);
  } else {
    findMain(unit);
  }
  checkCallGraph(unit);
  findDroppedFunctions(unit);
  warnOfMissingBodies(unit);
  warnOfLateExtensions(unit);
  checkStageRestrictions(unit);
  checkRayLocations(unit);
  checkRedeclarationOrder(unit);
  checkLateSizes(unit);
  sizeArrayedVariables(unit);
  for (const PlacedFact& array : factsWithText(unit, fact::kRunTimeArray)) {
    unit.linkage.implicitLengths.erase(array.fact->subject);
  }
  for (const PlacedFact& stride : factsWithText(unit, fact::kFeedbackStride)) {
    const std::int64_t both = stride.fact->value;
    unit.linkage.feedbackStrides[static_cast<int>(both >> 32)] = static_cast<std::uint32_t>(both);
  }
  unit.linkage.areOutputsInvariant = !factsWithText(unit, fact::kInvariantAll).empty();
  checkWrites(unit);
  addDefaultInterlock(unit);
  checkUnplacedOutputs(unit);
  checkStageLayout(unit);
}

}  // namespace shaderd::glsl
