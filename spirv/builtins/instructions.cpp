#include "spirv/builtins/instructions.h"

#include <algorithm>
#include <array>
#include <bit>

#include "spirv/builtins/scope_rules.h"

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

/// An operand whose id holds enumerants, which the grammar therefore cannot see.
struct EnumerantOperand {
  Op op;
  std::size_t index;
  Kind kind;
};

constexpr auto kEnumerantOperands = std::to_array<EnumerantOperand>({
    {Op::TraceRayKHR, 1, Kind::RayFlags},
    {Op::TraceRayMotionNV, 1, Kind::RayFlags},
    {Op::RayQueryInitializeKHR, 2, Kind::RayFlags},
    {Op::HitObjectTraceRayNV, 2, Kind::RayFlags},
    {Op::HitObjectTraceRayEXT, 2, Kind::RayFlags},
    {Op::CooperativeMatrixLoadKHR, 1, Kind::CooperativeMatrixLayout},
    {Op::CooperativeMatrixStoreKHR, 2, Kind::CooperativeMatrixLayout},
});

void requireForEnumerants(Module& module, Kind kind, SpvId operand) {
  auto bits = static_cast<Word>(module.constantBits(operand).value_or(0));
  if (kind == Kind::RayFlags && hasAny(static_cast<RayFlags>(bits), RayFlags::ForceOpacityMicromap2StateEXT)) {
    // The KHR extension would need SPIR-V 1.4.
    module.requireExtension("SPV_EXT_opacity_micromap");
  }
  while (bits != 0) {
    const Word enumerant = categoryOf(kind) == Category::BitEnum ? std::bit_floor(bits) : bits;
    if (const Entry* entry = findEntry(kind, enumerant)) {
      module.use(*entry);
    }
    bits &= ~enumerant;
  }
}

void requireForOperands(Context& context, const Entry& entry, Operands operands) {
  const auto op = static_cast<Op>(entry.value);
  const bool isAtomic = entry.name().starts_with("Atomic");
  if (isAtomic) {
    requireForAtomic(context.module, op, operands[0].id());
  }
  if (isAtomic || entry.name().find("Barrier") != std::string_view::npos) {
    requireForScopes(context, entry, operands);
  }
  if (op >= Op::SDot && op <= Op::SUDotAccSat) {
    requireForIntegerDot(context.module, operands[0].id());
  }
  const auto* const holder = std::ranges::find(kEnumerantOperands, op, &EnumerantOperand::op);
  if (holder != kEnumerantOperands.end()) {
    requireForEnumerants(context.module, holder->kind, operands[holder->index].id());
  }
  const bool isArithmetic = op >= Op::GroupNonUniformIAdd && op <= Op::GroupNonUniformLogicalXor;
  if (isArithmetic && operands[1].word <= static_cast<Word>(GroupOperation::ExclusiveScan)) {
    context.module.require(Capability::GroupNonUniformArithmetic);
  }
}

/// Spares the search of the grammar for names that were met before.
class NamedInstructions {
 public:
  explicit NamedInstructions(Context& /*context*/) {}

  const std::optional<NamedInstruction>& find(std::string_view name) {
    return known_[known_.intern(fingerprintOfText(name), [name] { return findInstruction(name); })];
  }

 private:
  Interner<Id<NamedInstruction>, std::optional<NamedInstruction>> known_;
};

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
  const std::optional<NamedInstruction> instruction = context.extension<NamedInstructions>().find(name);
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
  // A cast may change nothing, and a vector of one component is a scalar to SPIR-V.
  const bool mayBeTrivial = op == Op::Bitcast || op == Op::Any || op == Op::All || op == Op::Dot;
  if (mayBeTrivial && context.module.typeOf(operands[0].id()) == context.types.lower(type)) {
    return op == Op::Dot ? context.emit(Op::FMul, type, operands) : Value{operands[0].id(), type};
  }
  requireForOperands(context, entry, operands);
  if (!entry.hasResult) {
    context.emitVoid(op, operands);
    return {};
  }
  return context.emit(op, type, operands);
}

}  // namespace shaderd::spirv
