// Direct3D's rules on the resources and the groupshared memory that one entry point uses.
#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <optional>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/layout.h"
#include "frontend/sema/hlsl/interface/constant_registers.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/register_classes.h"
#include "frontend/sema/hlsl/library/thread_groups.h"
#include "frontend/sema/hlsl/validation/root_signature.h"
#include "frontend/sema/hlsl/validation/validation.h"

namespace shaderd::hlsl {
namespace {

constexpr std::int64_t kMaxSharedBytes = 32768;
constexpr std::int64_t kMaxSharedBytesOfMesh = 28672;
constexpr std::int64_t kMaxConstantBufferBytes = 65536;
constexpr std::int64_t kMaxStructureBytes = 2048;
constexpr int kWritableMultisampledModel = 67;

std::vector<UsedVariable> findUsedVariables(const Validation& validation) {
  const Program& program = validation.program();
  std::vector<UsedVariable> used;
  std::unordered_set<DeclId> seen;
  for (const ReachedFact& reached : validation.reached) {
    if (reached.is(Event::Use) && seen.insert(reached.fact().subject).second) {
      const Decl& variable = program[reached.fact().subject];
      used.push_back(
          {&variable, &reached, program.names[variable.name ? variable.name : program.types[variable.type].name]});
    }
  }
  return used;
}

Site siteOfUse(const Program& program, const UsedVariable& variable) {
  const Fact& fact = variable.use->fact();
  return {fact.site.anchor ? fact.site.anchor : program.definitionOf(fact.function).id, fact.site.range};
}

template <typename... Arguments>
Diagnostic& reportVariable(const Validation& validation, const UsedVariable& variable, bool isCertain,
                           const DiagnosticKind& kind, const Arguments&... arguments) {
  return validation.report(isCertain, kind, variable.declaration->id, arguments...)
      .note(diag::kUsedHere, siteOfUse(validation.program(), variable), variable.name);
}

void validateRegisters(const Validation& validation, const std::vector<UsedVariable>& used) {
  struct Range {
    Register first;
    std::int64_t end;
    std::uint32_t itemIndex;
    const UsedVariable* variable;
  };
  const Program& program = validation.program();
  std::vector<Range> ranges;
  for (const UsedVariable& variable : used) {
    const Decl& declaration = *variable.declaration;
    const std::optional<Register>& given = program.annotationsOf(declaration.qualifiers).hlslRegister;
    if (given && given->registerClass != 0 && given->registerClass != 'c') {
      ranges.push_back({*given, given->index + registerCountOf(program.types, declaration.type),
                        program.itemOf(declaration.id)->index, &variable});
    }
  }
  std::ranges::stable_sort(ranges, {}, [](const Range& range) {
    return std::tuple(range.first.registerClass, range.first.space, range.first.index, range.itemIndex);
  });
  const Range* furthest = nullptr;
  for (const Range& range : ranges) {
    const bool isInSameSpace = furthest != nullptr && furthest->first.registerClass == range.first.registerClass &&
                               furthest->first.space == range.first.space;
    if (isInSameSpace && range.first.index < furthest->end) {
      const UsedVariable& other = *furthest->variable;
      reportVariable(validation, *range.variable, range.variable->use->isCertain && other.use->isCertain,
                     diag::kOverlappingRegisters, range.variable->name, other.name,
                     describeRegister(range.first.registerClass, range.first.index, range.first.space))
          .note(diag::kDeclaredHere, Site::nameOf(other.declaration->id), other.name);
    }
    if (!isInSameSpace || range.end > furthest->end) {
      furthest = &range;
    }
  }
}

void validateSharedMemory(const Validation& validation, const std::vector<UsedVariable>& used) {
  const Program& program = validation.program();
  const Stage stage = validation.entryPoint.stage;
  const bool isThreadNode = EntryAttributes(program, validation.function()).nodeLaunch() == "thread";
  std::int64_t total = 0;
  std::int64_t certain = 0;
  const UsedVariable* largest = nullptr;
  std::int64_t largestSize = 0;
  for (const UsedVariable& variable : used) {
    if (variable.declaration->qualifiers.storage != Storage::Workgroup) {
      continue;
    }
    if (!kStagesWithGroups.has(stage) || isThreadNode) {
      validation.report(variable.use->isCertain, diag::kWrongStage, variable.use->placed,
                        "the groupshared " + inQuotes(variable.name),
                        isThreadNode ? "thread node" : shaderKindOf(stage));
      continue;
    }
    const std::int64_t size = structuredSize(program, variable.declaration->type);
    total += size;
    certain += variable.use->isCertain ? size : 0;
    if (size > largestSize) {
      largest = &variable;
      largestSize = size;
    }
  }
  const std::int64_t most = stage == Stage::Mesh ? kMaxSharedBytesOfMesh : kMaxSharedBytes;
  if (largest != nullptr && total > most) {
    reportVariable(validation, *largest, certain > most, diag::kDirect3dLimit, "the shader's groupshared memory",
                   std::to_string(total) + " bytes", std::to_string(most));
  }
}

void validateResource(const Validation& validation, const UsedVariable& variable) {
  const Program& program = validation.program();
  const TypeId id = program.types.innermost(variable.declaration->type);
  const Type& type = program.types[id];
  const bool isCertain = variable.use->isCertain;
  const std::string name = inQuotes(variable.name);
  const auto limit = [&](const std::string& subject, std::int64_t size, std::int64_t most) {
    if (size > most) {
      reportVariable(validation, variable, isCertain, diag::kDirect3dLimit, subject, std::to_string(size) + " bytes",
                     std::to_string(most));
    }
  };
  if (type.object == ObjectKind::StructuredBuffer) {
    limit("an element of " + name, structuredSize(program, type.element), kMaxStructureBytes);
  } else if (type.object == ObjectKind::ConstantBuffer) {
    limit("the constant buffer " + name, packedSize(program, type.element, {}), kMaxConstantBufferBytes);
  } else if (type.isBlock() && variable.declaration->qualifiers.storage == Storage::Uniform) {
    limit("the constant buffer " + name, packedSize(program, id, {}), kMaxConstantBufferBytes);
  }
  const Stage stage = validation.entryPoint.stage;
  if (type.flags.has(TypeFlag::RasterizerOrdered) && stage != Stage::Fragment && !program.options.entryPoint.empty()) {
    reportVariable(validation, variable, isCertain, diag::kWrongStage, "the rasterizer-ordered " + name,
                   shaderKindOf(stage));
  }
  if (type.flags.has(TypeFlag::Counted) && variable.declaration->qualifiers.has(Qualifier::Coherent)) {
    reportVariable(validation, variable, isCertain, diag::kFailsValidation,
                   name + " is an append or consume buffer, so it cannot be 'globallycoherent'");
  }
  if (type.object == ObjectKind::StorageImage && type.flags.has(TypeFlag::Multisampled) &&
      program.options.hlsl.shaderModel < kWritableMultisampledModel) {
    reportVariable(validation, variable, isCertain, diag::kNeedsVersion, inQuotes(program.names[type.name]),
                   "Shader Model 6.7");
  }
}

void validateCounters(const Validation& validation) {
  const Program& program = validation.program();
  std::unordered_map<DeclId, const ReachedFact*> firstChanges;
  for (const ReachedFact& change : validation.reached) {
    if (!change.is(Event::Increment) && !change.is(Event::Decrement)) {
      continue;
    }
    const ReachedFact& first = *firstChanges.try_emplace(change.fact().subject, &change).first->second;
    if (first.fact().value != change.fact().value) {
      validation.report(false, diag::kFailsValidation, change.placed,
                        "one shader cannot both increment and decrement the counter of " +
                            inQuotes(program.names[program[change.fact().subject].name]));
    }
  }
}

}  // namespace

void validateResources(const Validation& validation) {
  const std::vector<UsedVariable> used = findUsedVariables(validation);
  validateRegisters(validation, used);
  validateRootSignature(validation, used);
  validateSharedMemory(validation, used);
  for (const UsedVariable& variable : used) {
    validateResource(validation, variable);
  }
  validateCounters(validation);
}

}  // namespace shaderd::hlsl
