#include "spirv/builtins/instructions.h"

#include <array>

namespace shaderd::spirv {
namespace {

constexpr auto kExtendedSets =
    std::to_array<Kind>({Kind::GlslStd450, Kind::DebugPrintf, Kind::AmdGcnShader, Kind::AmdShaderBallot,
                         Kind::AmdTrinaryMinMax, Kind::AmdExplicitVertexParameter});

/// Those for 16, 32 and 64 bits.
using CapabilityByWidth = std::array<Capability, 3>;
constexpr CapabilityByWidth kAtomicAdd{Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
                                       Capability::AtomicFloat64AddEXT};
constexpr CapabilityByWidth kAtomicMinMax{Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                                          Capability::AtomicFloat64MinMaxEXT};

Word widthOfScalarIn(const Module& module, SpvId type) {
  return module.definitionOf(module.scalarOf(type)).word(2);
}

void requireForAtomic(Module& module, Op op, SpvId pointer) {
  const SpvId type = module.partType(module.typeOf(pointer));
  const Word width = widthOfScalarIn(module, type);
  if (module.opOf(type) == Op::TypeVector) {
    module.require(Capability::AtomicFloat16VectorNV);
  } else if (module.opOf(type) == Op::TypeInt && width == 64) {
    module.require(Capability::Int64Atomics);
  } else if (op == Op::AtomicFAddEXT) {
    module.require(kAtomicAdd[width / 32]);
  } else if (op == Op::AtomicFMinEXT || op == Op::AtomicFMaxEXT) {
    module.require(kAtomicMinMax[width / 32]);
  }
}

void requireForIntegerDot(Module& module, SpvId vector) {
  const SpvId type = module.typeOf(vector);
  if (module.opOf(type) == Op::TypeInt) {
    module.require(Capability::DotProductInput4x8BitPacked);
  } else if (module.partCount(type) == 4 && widthOfScalarIn(module, type) == 8) {
    module.require(Capability::DotProductInput4x8Bit);
  } else {
    module.require(Capability::DotProductInputAll);
  }
}

/// Some scopes and semantics exist only in the Vulkan memory model, which in turn makes the device's scope optional.
void requireForMemoryModel(Context& context, const Entry& entry, Operands operands) {
  const MemorySemantics modelSemantics = MemorySemantics::OutputMemory | MemorySemantics::MakeAvailable |
                                         MemorySemantics::MakeVisible | MemorySemantics::Volatile;
  Module& module = context.module;
  const std::span<const OperandSpec> specs = entry.operands().last(operands.size());
  for (std::size_t index = 0; index < specs.size(); ++index) {
    const Kind kind = specs[index].kind;
    if (kind != Kind::IdScope && kind != Kind::IdMemorySemantics) {
      continue;
    }
    const auto bits = static_cast<Word>(module.constantBits(operands[index].id()).value_or(0));
    const bool isScope = kind == Kind::IdScope;
    if (isScope ? static_cast<Scope>(bits) == Scope::QueueFamily
                : hasAny(static_cast<MemorySemantics>(bits), modelSemantics)) {
      module.require(Capability::VulkanMemoryModel);
    } else if (isScope && static_cast<Scope>(bits) == Scope::Device && context.usesVulkanMemoryModel) {
      module.require(Capability::VulkanMemoryModelDeviceScope);
    }
  }
}

void requireForOperands(Context& context, const Entry& entry, Operands operands) {
  const auto op = static_cast<Op>(entry.value);
  const bool isAtomic = entry.name().starts_with("Atomic");
  if (isAtomic) {
    requireForAtomic(context.module, op, operands[0].id());
  }
  if (isAtomic || entry.name().find("Barrier") != std::string_view::npos) {
    requireForMemoryModel(context, entry, operands);
  }
  if (op >= Op::SDot && op <= Op::SUDotAccSat) {
    requireForIntegerDot(context.module, operands[0].id());
  }
  const bool isArithmetic = op >= Op::GroupNonUniformIAdd && op <= Op::GroupNonUniformLogicalXor;
  if (isArithmetic && operands[1].word <= static_cast<Word>(GroupOperation::ExclusiveScan)) {
    context.module.require(Capability::GroupNonUniformArithmetic);
  }
}

}  // namespace

std::optional<NamedInstruction> findInstruction(std::string_view name) {
  if (name.starts_with("Op")) {
    const Entry* entry = findEntry(Kind::Op, name.substr(2));
    return entry != nullptr ? std::optional(NamedInstruction{Kind::Op, entry}) : std::nullopt;
  }
  for (const Kind set : kExtendedSets) {
    if (const Entry* entry = findEntry(set, name)) {
      return NamedInstruction{set, entry};
    }
  }
  return std::nullopt;
}

Value emitByName(Context& context, std::string_view name, TypeId type, Operands operands) {
  const std::optional<NamedInstruction> instruction = findInstruction(name);
  if (!instruction) {
    return context.unsupported("the instruction '" + std::string(name) + "'", type);
  }
  const Entry& entry = *instruction->entry;
  if (context.hasFailed()) {
    // An operand may be missing, and there will be no module.
    return {type == kVoidType ? SpvId() : context.module.undefined(context.types.lower(type)), type};
  }
  if (instruction->set != Kind::Op) {
    return {context.function->emitExtended(instruction->set, entry.value, context.types.lower(type), operands), type};
  }
  const auto op = static_cast<Op>(entry.value);
  if (op == Op::Bitcast && context.module.typeOf(operands[0].id()) == context.types.lower(type)) {
    return {operands[0].id(), type};
  }
  requireForOperands(context, entry, operands);
  if (!entry.hasResult) {
    context.emitVoid(op, operands);
    return {};
  }
  return context.emit(op, type, operands);
}

}  // namespace shaderd::spirv
