// Finding a unit's entry points, and the rules that concern the unit as a whole.
#include <algorithm>
#include <optional>
#include <vector>

#include <map>
#include <span>
#include <utility>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/sema/hlsl/effects/effects.h"
#include "frontend/sema/hlsl/interface/constant_registers.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/entry_rules.h"
#include "frontend/sema/hlsl/interface/interface.h"
#include "frontend/sema/hlsl/interface/stated_offsets.h"
#include "frontend/sema/hlsl/library/reached_features.h"
#include "frontend/sema/hlsl/validation/validation.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/limits.h"

namespace shaderd::hlsl {
namespace {

bool isFreeDefinition(const Program& program, const Decl& declaration) {
  return declaration.kind == DeclKind::Function && declaration.flags.has(DeclFlag::Definition) &&
         !declaration.flags.hasAny({DeclFlag::Method, DeclFlag::Instance}) &&
         (!declaration.parent || program[declaration.parent].kind == DeclKind::Namespace);
}

/// The stage of a function, if it is an entry point.
std::optional<Stage> entryStageOf(const Program& program, const Decl& function) {
  const Options& options = program.options;
  const EntryAttributes attributes(program, function);
  if (options.entryPoint.empty()) {
    return attributes.stage();
  }
  if (program.names[function.name] != options.entryPoint) {
    return std::nullopt;
  }
  return options.stage == Stage::Any ? attributes.stage() : options.stage;
}

/// A Direct3D library exports its entry points by their plain names.
void checkEntryNamesDiffer(UnitContext& unit) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, DeclId> named;
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    const Decl& function = unit.program[entryPoint.function];
    // A node goes by its `NodeID`.
    if (!EntryAttributes(unit.program, function).has("nodeid") &&
        named.try_emplace({function.parent.index(), function.name.index()}, function.canonical()).first->second !=
            function.canonical()) {
      unit.report(diag::kHlslAmbiguousEntryPoint, function.id, unit.program.names[function.name]);
    }
  }
}

void findEntryPoints(UnitContext& unit) {
  const Program& program = unit.program;
  std::vector<EntryPoint>& found = unit.linkage.entryPoints;
  for (const Decl* declaration : unit.declarations()) {
    if (!isFreeDefinition(program, *declaration)) {
      continue;
    }
    if (const std::optional<Stage> stage = entryStageOf(program, *declaration)) {
      found.push_back({declaration->id, *stage});
    }
  }
  if (found.size() > limits::kEntryPoints) {
    unit.report(diag::kLimitExceeded, found[limits::kEntryPoints].function, "the number of entry points",
                std::to_string(limits::kEntryPoints));
    found.resize(limits::kEntryPoints);
  }
  if (program.options.entryPoint.empty()) {
    if (!program.options.targetsSpirv()) {
      checkEntryNamesDiffer(unit);
    }
    return;
  }
  if (found.size() == 1 && program[found[0].function].parent && !program.options.targetsSpirv() &&
      !hasEffects(program.options)) {
    unit.report(diag::kRefusedByDxc, found[0].function, "an entry point inside a namespace");
  }
  if (found.size() < 2) {
    return;
  }
  // A function at global scope hides those of the same name in namespaces.
  const auto isNested = [&](const EntryPoint& entry) { return static_cast<bool>(program[entry.function].parent); };
  if (!std::ranges::all_of(found, isNested)) {
    std::erase_if(found, isNested);
  }
  if (found.size() > 1 && program[found[0].function].canonical() != program[found[1].function].canonical()) {
    if (program.options.hlsl.followsFxc) {
      found.front() = found.back();
      unit.report(diag::kRefusedByDxc, found.front().function, "an entry point that is overloaded");
    } else {
      unit.report(diag::kHlslAmbiguousEntryPoint, found[1].function, program.options.entryPoint);
    }
  }
  found.resize(1);
}

void checkLooseUniforms(UnitContext& unit) {
  const Program& program = unit.program;
  std::vector<Field> placed;
  for (const Decl* declaration : unit.declarations()) {
    if (program.annotationsOf(declaration->qualifiers).offset && isLooseUniform(program, *declaration)) {
      placed.push_back({declaration->name, declaration->type, declaration->qualifiers, declaration->id});
    }
  }
  for (const Overlap& overlap : findOverlaps(program, placed)) {
    const Field& field = placed[overlap.later];
    unit.report(diag::kHlslOverlappingMember, field.declaration, program.names[field.name],
                program.names[placed[overlap.earlier].name]);
  }
}

/// Direct3D can link a definition in later; a Vulkan module must be whole.
void checkCalleesAreDefined(UnitContext& unit, std::span<const DeclId> roots) {
  for (const DeclId function : unit.reachableFrom(roots)) {
    for (const UnitContext::PlacedFact& placed : unit.factsIn(function)) {
      if (placed.fact->kind == Fact::Kind::Call && lacksDefinition(unit.program, placed.fact->subject)) {
        unit.report(diag::kSpirvUndefinedFunction, placed, unit.program.names[unit.program[placed.fact->subject].name]);
      }
    }
  }
}

/// An instance sees every function before its first use. In DXC it sees those before its template, and those beside the
/// type of an argument.
void warnOfLateCallees(UnitContext& unit) {
  const Program& program = unit.program;
  const auto hasDeclaredType = [&](const Parameter& parameter) {
    return static_cast<bool>(program.types[program.types.innermost(parameter.type)].declaration);
  };
  for (const UnitContext::PlacedFact& placed : unit.facts()) {
    if (placed.fact->kind != Fact::Kind::Call || !placed.fact->site.anchor) {
      continue;
    }
    const Decl& callee = program[placed.fact->subject];
    const Item* declared = program.itemOf(callee.origin ? program[callee.origin].canonical() : callee.id);
    const Item* caller = program.itemOf(placed.fact->site.anchor);
    const bool isFree = !callee.parent || program[callee.parent].kind == DeclKind::Namespace;
    if (isFree && declared != nullptr && caller != nullptr && declared->index > caller->index &&
        std::ranges::none_of(callee.parameters, hasDeclaredType)) {
      unit.report(
          diag::kRefusedByDxc, placed,
          "a template's call of " + inQuotes(program.names[callee.name]) + ", which is declared after the template");
    }
  }
}

void checkPushConstants(UnitContext& unit) {
  const Decl* first = nullptr;
  for (const Decl* declaration : unit.declarations()) {
    if (declaration->kind != DeclKind::Variable || declaration->qualifiers.storage != Storage::PushConstant) {
      continue;
    }
    if (first != nullptr) {
      const std::string& name = unit.program.names[first->name];
      unit.report(diag::kHlslSecondPushConstants, declaration->id, name)
          .note(diag::kDeclaredHere, Site::nameOf(first->id), name);
    } else {
      first = declaration;
    }
  }
}

/// One built-in variable cannot be both an input and an output.
void checkInlineBuiltIns(UnitContext& unit) {
  std::map<ConstantId, const Decl*> firstOfBuiltIn;
  for (const Decl* declaration : unit.declarations()) {
    for (const char* name : {"vk::ext_builtin_input", "vk::ext_builtin_output"}) {
      const Attribute* attribute = declaration->qualifiers.annotations
                                       ? unit.program.findAttribute(declaration->qualifiers.annotations, name)
                                       : nullptr;
      if (attribute != nullptr &&
          firstOfBuiltIn.try_emplace(attribute->arguments[0], declaration).first->second->qualifiers.storage !=
              declaration->qualifiers.storage) {
        unit.report(diag::kRefusedByDxc, declaration->id, "one built-in as both an input and an output");
      }
    }
  }
}

/// A Direct3D library can pass no resources to another.
void checkLinkedFunctions(UnitContext& unit, std::span<const DeclId> roots) {
  const Program& program = unit.program;
  const auto holdsResource = [&program](TypeId type) {
    return program.types.contains(type, [](const Type& part) {
      return part.object >= ObjectKind::Sampler && part.object <= ObjectKind::ByteAddressBuffer;
    });
  };
  for (const DeclId id : unit.reachableFrom(roots)) {
    const Decl& function = program.definitionOf(id);
    if ((function.qualifiers.has(Qualifier::Export) || lacksDefinition(program, id)) &&
        (holdsResource(function.type) || std::ranges::any_of(function.parameters, holdsResource, &Parameter::type))) {
      unit.report(diag::kMayFailValidation, function.id,
                  inQuotes(program.names[function.name]) +
                      " is linked between libraries, so it cannot take or return a resource");
    }
  }
}

void checkSpecialParameter(Checker& checker, const Parameter& parameter, SourceRange range) {
  const ObjectKind kind = checker.types[parameter.type].object;
  const Qualifiers& qualifiers = parameter.qualifiers;
  if (kind == ObjectKind::Stream && !(qualifiers.has(Qualifier::In) && qualifiers.has(Qualifier::Out))) {
    checker.report(diag::kHlslInvalidEntryParameter, range, parameter.name, "is a stream, so it must be 'inout'");
  } else if (kind == ObjectKind::Patch && qualifiers.has(Qualifier::Out)) {
    checker.report(diag::kHlslInvalidEntryParameter, range, parameter.name, "is a patch, so it must be 'in'");
  }
}

}  // namespace

bool lacksDefinition(const Program& program, DeclId callee) {
  const Decl& function = program.definitionOf(callee);
  const std::vector<SpirvAnnotation>& inlineSpirv = program.annotationsOf(function.qualifiers).spirv;
  return !function.flags.hasAny({DeclFlag::Definition, DeclFlag::Instance, DeclFlag::BuiltIn}) &&
         std::ranges::count(inlineSpirv, SpirvAnnotation::Kind::Instruction, &SpirvAnnotation::kind) == 0;
}

const UnitContext::PlacedFact* findMark(const UnitContext& unit, const Decl& function, std::string_view text,
                                        std::int64_t value) {
  for (const UnitContext::PlacedFact& placed : unit.facts()) {
    const Fact& fact = *placed.fact;
    if (fact.kind == Fact::Kind::Other && fact.subject == function.id && fact.value == value &&
        unit.program.names[fact.text] == text) {
      return &placed;
    }
  }
  return nullptr;
}

void checkFunctionInterface(Checker& checker, const Decl& function, const syntax::Decl& source) {
  const syntax::Tree& tree = checker.syntax();
  const auto mark = [&](std::string_view text, std::size_t value, SourceRange range) {
    const Name name = checker.names.intern(text);
    checker.addFact({.subject = function.id, .text = name, .value = static_cast<std::int64_t>(value)}, range);
  };
  const bool looksLikeEntryPoint = function.qualifiers.annotations || checker.builder.namesEntryPoint(function.name);
  const std::span<const syntax::DeclId> parameters = tree[source.members];
  for (std::size_t index = 0; index < std::min(parameters.size(), function.parameters.size()); ++index) {
    const syntax::Decl& declared = tree[parameters[index]];
    const bool hasName = !declared.declarators.empty() && tree[declared.declarators].front().name.name;
    const SourceRange range = hasName ? tree[declared.declarators].front().name.range : declared.range;
    const Parameter& parameter = function.parameters[index];
    checkSpecialParameter(checker, parameter, range);
    if (looksLikeEntryPoint || parameter.qualifiers.annotations ||
        checker.types[parameter.type].object == ObjectKind::Patch) {
      mark(kParameterMark, index, range);
    }
    for (const syntax::Attribute& attribute : tree[declared.attributes]) {
      mark(lowerCase(checker.names[attribute.name.name]), index + 1, attribute.range);
    }
  }
  for (const syntax::Attribute& attribute : tree[source.attributes]) {
    mark(lowerCase(checker.names[attribute.name.name]), 0, attribute.range);
  }
}

void checkUnit(UnitContext& unit) {
  const Program& program = unit.program;
  if (hasEffects(program.options)) {
    linkPasses(unit);
  }
  findEntryPoints(unit);
  std::vector<DeclId> roots;
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    const Signature signature = signatureOf(program, entryPoint);
    const std::size_t earlierFindings = unit.linkage.findings.size();
    const auto hasNewErrors = [&] {
      return std::ranges::any_of(
          std::span(unit.linkage.findings).subspan(earlierFindings),
          [](const Linkage::Finding& finding) { return finding.diagnostic.message.kind->severity == Severity::Error; });
    };
    checkStage(unit, entryPoint);
    // With the wrong parameters for its stage, the signature would only repeat their faults.
    if (!hasNewErrors()) {
      checkSignature(unit, entryPoint, signature);
    }
    if (!program.options.targetsSpirv() && entryPoint.stage != Stage::Any && !hasNewErrors()) {
      validateForDirect3d(unit, entryPoint, signature);
    }
    roots.push_back(program[entryPoint.function].canonical());
    if (signature.patchConstantFunction) {
      roots.push_back(program[signature.patchConstantFunction].canonical());
    }
  }
  if (program.options.targetsSpirv()) {
    checkCalleesAreDefined(unit, roots);
    checkLooseUniforms(unit);
    checkStatedOffsets(unit);
    checkPushConstants(unit);
  }
  // A library, or a header, may have any of its functions called, but for the static ones.
  for (const Decl* declaration : unit.declarations()) {
    if (program.options.entryPoint.empty() && isFreeDefinition(program, *declaration) &&
        !declaration->qualifiers.has(Qualifier::Static)) {
      roots.push_back(declaration->canonical());
    }
    if (declaration->kind == DeclKind::Function && declaration->qualifiers.annotations) {
      checkNodeAttributes(unit, *declaration);
    }
  }
  checkInlineBuiltIns(unit);
  for (const UnitContext::PlacedFact& inInitializer : unit.factsIn({})) {
    if (inInitializer.fact->kind == Fact::Kind::Call) {
      roots.push_back(inInitializer.fact->subject);
    }
  }
  if (!program.options.targetsSpirv() && program.options.entryPoint.empty() && !unit.linkage.entryPoints.empty()) {
    checkLinkedFunctions(unit, roots);
  }
  checkRecursion(unit, roots);
  checkStageRestrictions(unit);
  checkReachedFeatures(unit);
  warnOfLateCallees(unit);
}

}  // namespace shaderd::hlsl
