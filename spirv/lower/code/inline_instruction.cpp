#include "spirv/lower/code/inline_instruction.h"

#include <algorithm>
#include <vector>

#include "frontend/sema/hlsl/templates/pattern.h"
#include "spirv/ir/opcodes.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

const SpirvAnnotation* findInstruction(const Context& context, const Decl& function) {
  const std::vector<SpirvAnnotation>& annotations = context.program.annotationsOf(function.qualifiers).spirv;
  const auto found = std::ranges::find(annotations, SpirvAnnotation::Kind::Instruction, &SpirvAnnotation::kind);
  return found != annotations.end() ? &*found : nullptr;
}

/// DXC's headers leave this template to the compiler, since the instruction's operand is a type.
bool isMatrixLength(const Context& context, const Decl& function) {
  return function.pattern && function.body == nullptr && function.pattern->arguments.size() == 1 &&
         function.pattern->arguments[0].type &&
         context.text(function.name) == "__builtin_spv_CooperativeMatrixLengthKHR";
}

void addLiteralWords(Context& context, const Value& value, OperandList& operands) {
  const Module& module = context.module;
  if (module.opOf(value.id) == Op::String) {
    operands.append(module.operandsOf(value.id));
    return;
  }
  std::vector<Value> leaves;
  flatten(context, value, leaves);
  for (const Value& leaf : leaves) {
    if (const std::optional<std::uint64_t> bits = module.constantBits(leaf.id)) {
      operands.append(module.literalOf(context.typeOf(leaf.id), *bits));
    } else {
      context.unsupported("a literal operand that is not a constant");
    }
  }
}

SpvId emitInstruction(Context& context, const SpirvAnnotation& instruction, TypeId result,
                      const OperandList& operands) {
  if (const std::string& set = context.text(instruction.name); !set.empty()) {
    OperandList all = {Op::ExtInst, context.module.importSet(set), instruction.number};
    all.append(operands);
    return context.builder().emit(Op::Verbatim, context.types.lower(result), all);
  }
  const auto op = static_cast<Op>(instruction.number & Instruction::kMaxWords);
  const Entry* entry = findEntry(op);
  if (isStructural(op)) {
    return context.unsupported("an inline instruction that declares or branches", result).id;
  }
  const bool hasResult = result != kVoidType || (entry != nullptr && entry->hasResult);
  if (!hasResult && isTerminator(op)) {
    context.emitVoid(op, operands);
    return {};
  }
  OperandList all = {op};
  all.append(operands);
  const SpvId id = context.builder().emit(Op::Verbatim, hasResult ? context.types.lower(result) : SpvId(), all);
  return hasResult ? id : SpvId();
}

}  // namespace

bool isInlineInstruction(const Context& context, const Decl& function) {
  return (function.qualifiers.annotations && findInstruction(context, function) != nullptr) ||
         isMatrixLength(context, function);
}

Value emitInlineInstruction(Context& context, const Decl& function, std::span<const Place> arguments) {
  if (isMatrixLength(context, function)) {
    return context.emit(Op::CooperativeMatrixLengthKHR, kUintType,
                        {context.types.lower(function.pattern->arguments[0].type)});
  }
  arguments = arguments.last(function.parameters.size());
  OperandList operands;
  std::vector<std::pair<Place, const Place*>> outputs;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const Place& argument = arguments[index];
    if (parameter.qualifiers.has(Qualifier::Literal)) {
      addLiteralWords(context, load(context, argument), operands);
    } else if (parameter.qualifiers.has(Qualifier::ByReference) && argument.kind != Place::Kind::Swizzle) {
      operands.add(pointerTo(context, argument));
    } else if (parameter.qualifiers.flags.hasAny({Qualifier::Out, Qualifier::ByReference})) {
      outputs.emplace_back(spill(context, convert(context, load(context, argument), parameter.type)), &argument);
      operands.add(outputs.back().first.base);
    } else {
      operands.add(idOf(context, load(context, argument)));
    }
  }
  const SpvId id = emitInstruction(context, *findInstruction(context, function), function.type, operands);
  applyAnnotations(context, context.program.annotationsOf(function.qualifiers).spirv, {id});
  for (const auto& [copy, argument] : outputs) {
    store(context, *argument, convert(context, load(context, copy), argument->type));
  }
  return {function.type == kVoidType ? SpvId() : id, function.type};
}

}  // namespace shaderd::spirv
