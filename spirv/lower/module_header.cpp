#include "spirv/lower/module_header.h"

#include <algorithm>
#include <array>

#include "spirv/lower/entry_point_rules.h"
#include "spirv/module/numeric_capabilities.h"
#include "spirv/module/operand_reader.h"
#include "spirv/module/reachability.h"

namespace shaderd::spirv {
namespace {

/// By `Stage`.
constexpr std::array kExecutionModels = {ExecutionModel::Vertex,
                                         ExecutionModel::TessellationControl,
                                         ExecutionModel::TessellationEvaluation,
                                         ExecutionModel::Geometry,
                                         ExecutionModel::Fragment,
                                         ExecutionModel::GLCompute,
                                         ExecutionModel::TaskEXT,
                                         ExecutionModel::MeshEXT,
                                         ExecutionModel::RayGenerationKHR,
                                         ExecutionModel::IntersectionKHR,
                                         ExecutionModel::AnyHitKHR,
                                         ExecutionModel::ClosestHitKHR,
                                         ExecutionModel::MissKHR,
                                         ExecutionModel::CallableKHR};
static_assert(kExecutionModels.size() == static_cast<std::size_t>(Stage::Any));

ExecutionModel modelOf(Module& module, Stage stage) {
  if ((stage == Stage::Task || stage == Stage::Mesh) && module.requirements().has(Capability::MeshShadingNV)) {
    return stage == Stage::Task ? ExecutionModel::TaskNV : ExecutionModel::MeshNV;
  }
  return kExecutionModels[static_cast<std::size_t>(stage)];
}

/// Inputs and outputs, and from SPIR-V 1.4 on every other variable too.
std::vector<SpvId> interfaceOf(const Module& module, const EntryPointRow& entryPoint, std::vector<SpvId> variables) {
  variables.insert(variables.end(), entryPoint.variables.begin(), entryPoint.variables.end());
  std::ranges::sort(variables);
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  if (module.version() < Version::V1_4) {
    std::erase_if(variables, [&](SpvId variable) {
      const StorageClass storage = module.storageOf(module.typeOf(variable));
      return storage != StorageClass::Input && storage != StorageClass::Output;
    });
  }
  return variables;
}

void addEntryPoint(Context& context, const EntryPointRow& entryPoint, const std::vector<SpvId>& usedVariables) {
  Module& module = context.module;
  OperandList operands = {modelOf(module, entryPoint.stage), entryPoint.function};
  operands.addString(entryPoint.name);
  for (const SpvId variable : interfaceOf(module, entryPoint, usedVariables)) {
    operands.add(variable);
  }
  module.add(Section::EntryPoints, Op::EntryPoint, operands);
  for (const Instruction mode : context.sharedModes().instructions()) {
    OperandList parameters;
    for (const Word word : mode.from(2)) {
      parameters.add(word);
    }
    module.addMode(entryPoint.function, static_cast<ExecutionMode>(mode.word(1)), parameters);
  }
}

bool usesDeviceScope(const Module& module, const Function& function) {
  for (const Instruction instruction : function.code.instructions()) {
    const Entry* opcode = findEntry(instruction.op());
    if (opcode == nullptr) {
      continue;
    }
    OperandReader reader(instruction, *opcode);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      const SpvId id(operand->words.front());
      if (operand->kind == Kind::IdScope && id.word() < module.bound() &&
          module.constantBits(id) == static_cast<Word>(Scope::Device)) {
        return true;
      }
    }
  }
  return false;
}

/// The layout of a cooperative matrix in memory is an id, so the grammar cannot tell what it needs.
void requireMatrixLayouts(Module& module, const Function& function) {
  for (const Instruction instruction : function.code.instructions()) {
    const bool isLoad = instruction.op() == Op::CooperativeMatrixLoadKHR;
    if (!isLoad && instruction.op() != Op::CooperativeMatrixStoreKHR) {
      continue;
    }
    const auto layout =
        static_cast<CooperativeMatrixLayout>(module.constantBits(instruction.id(isLoad ? 4 : 3)).value_or(0));
    if (layout == CooperativeMatrixLayout::RowBlockedInterleavedARM ||
        layout == CooperativeMatrixLayout::ColumnBlockedInterleavedARM) {
      module.require(Capability::CooperativeMatrixLayoutsARM);
    }
  }
}

void addMemoryModel(Context& context) {
  Module& module = context.module;
  const bool hasAddresses = module.requirements().has(Capability::PhysicalStorageBufferAddresses);
  module.add(Section::MemoryModel, Op::MemoryModel,
             {hasAddresses ? AddressingModel::PhysicalStorageBuffer64 : AddressingModel::Logical,
              context.usesVulkanMemoryModel ? MemoryModel::Vulkan : MemoryModel::GLSL450});
  const auto isDeviceWide = [&](const Function& function) { return usesDeviceScope(module, function); };
  if (context.usesVulkanMemoryModel && std::ranges::any_of(module.functions(), isDeviceWide)) {
    module.require(Capability::VulkanMemoryModelDeviceScope);
  }
}

}  // namespace

void addModuleHeader(Context& context) {
  const OriginScope origin(context, Origin());
  addMemoryModel(context);
  std::vector<Reached> reached;
  for (const EntryPointRow& entryPoint : context.entryPoints) {
    reached.push_back(findReached(context.module, entryPoint.function));
    addEntryPoint(context, entryPoint, reached.back().variables);
  }
  checkEntryPoints(context, reached);
  if (context.entryPoints.empty()) {
    context.module.require(Capability::Linkage);
  }
  if (context.usesVulkanMemoryModel) {
    for (const Function& function : context.module.functions()) {
      requireMatrixLayouts(context.module, function);
    }
  }
  requireNumericCapabilities(context.module);
}

}  // namespace shaderd::spirv
