#include "spirv/builtins/instructions.h"

#include <array>

#include "spirv/builtins/scope_rules.h"
#include "spirv/lower/module_options.h"

namespace shaderd::spirv {
namespace {

constexpr auto kExtendedSets =
    std::to_array<Kind>({Kind::GlslStd450, Kind::DebugPrintf, Kind::AmdGcnShader, Kind::AmdShaderBallot,
                         Kind::AmdTrinaryMinMax, Kind::AmdExplicitVertexParameter});

/// Spares the search of the grammar for names that were met before.
const std::optional<NamedInstruction>& findRemembered(std::string_view name) {
  using Entry = std::pair<std::string, std::optional<NamedInstruction>>;
  thread_local Interner<Id<Entry>, Entry> known;
  const auto isEqual = [name](const Entry& entry) { return entry.first == name; };
  return known[known.intern(fingerprintOfText(name), isEqual, [name] { return Entry(name, findInstruction(name)); })]
      .second;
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
  const Options& options = context.program.options;
  const std::optional<NamedInstruction> instruction = findRemembered(withNanRule(options.module.nanRule, name));
  if (!instruction) {
    return context.unsupported("the instruction '" + std::string(name) + "'", type);
  }
  const Entry& entry = *instruction->entry;
  if (context.hasFailed()) {
    // An operand may be missing, and there will be no module.
    return {type == kVoidType ? SpvId() : context.module.undefined(context.types.lower(type)), type};
  }
  if (instruction->set != Kind::Op) {
    return {context.builder().emitExtended(instruction->set, entry.value, context.types.lower(type), operands), type};
  }
  const auto op = static_cast<Op>(entry.value);
  // A cast may change nothing, and a vector of one component is a scalar to SPIR-V.
  const bool mayBeTrivial = op == Op::Bitcast || op == Op::Any || op == Op::All || op == Op::Dot;
  if (mayBeTrivial && context.typeOf(operands[0].id()) == context.types.lower(type)) {
    return op == Op::Dot ? context.emit(Op::FMul, type, operands) : Value{operands[0].id(), type};
  }
  if (entry.name().starts_with("Atomic") || entry.name().find("Barrier") != std::string_view::npos) {
    requireForScopes(context, entry, operands);
  }
  if ((op == Op::EmitVertex || op == Op::EmitStreamVertex) && options.module.invertsY) {
    invertPosition(context);
  }
  if (!entry.hasResult) {
    context.emitVoid(op, operands);
    return {};
  }
  return context.emit(op, type, operands);
}

}  // namespace shaderd::spirv
