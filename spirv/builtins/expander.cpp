#include "spirv/builtins/expander.h"

#include <algorithm>

#include "frontend/builtins/matching/resolve.h"
#include "frontend/support/scoped_value.h"
#include "spirv/builtins/instructions.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

Value stringValue(Context& context, ConstantId constant) {
  if (!constant) {
    return context.unsupported("a string that is not a constant");
  }
  const Name text = context.program.constants[constant].components[0].asString();
  return {context.module.string(context.text(text)), kStringType};
}

}  // namespace

using builtins::Passing;
using builtins::Term;

BuiltinExpander::BuiltinExpander(Context& context, const Expr& call)
    : context_(context),
      overload_(*context.body().builtinCalls[call.detail].overload),
      row_(*overload_.row),
      element_(overload_.element(context.program)),
      bindings_(overload_.bindings),
      result_(call.type),
      storesColumns_(context.body().builtinCalls[call.detail].storesColumns) {
  const std::span<const ExprId> operands = context.body().operandsOf(call);
  slots_.reserve(operands.size());
  for (const ExprId operand : operands) {
    const Passing passing = parameterAt(slots_.size()).passing;
    Slot& slot = slots_.emplace_back();
    slot.expression = operand;
    if (passing != Passing::Lazy) {
      prepare(slot, passing);
    }
  }
}

const builtins::RowParameter& BuiltinExpander::parameterAt(std::size_t index) const {
  return row_.parameters[std::min(index, row_.parameters.size() - 1)];
}

void BuiltinExpander::prepare(Slot& slot, Passing passing) {
  const Expr& expression = context_.body()[slot.expression];

  const bool isCopied =
      passing == Passing::In || (passing == Passing::Object && !isPinned(context_.program, expression.type));
  if (expression.type == kVoidType) {
    slot.value = Value{functionId(context_, expression.declaration())};
  } else if (expression.type == kStringType) {
    slot.value = stringValue(context_, expression.constant);
  } else if (isCopied) {
    slot.value = lowerValue(context_, slot.expression);
  } else {
    slot.place = std::make_unique<Place>(lowerPlace(context_, slot.expression));
    if (passing == Passing::InOut) {
      slot.value = load(context_, *slot.place);
    }
  }
}

BuiltinExpander::Slot* BuiltinExpander::slotOf(const Term& term) {
  if (term.kind != Term::Kind::Parameter || term.index >= slots_.size()) {
    return nullptr;
  }
  return &slots_[term.index];
}

bool BuiltinExpander::isAbsent(const Term& term) const {
  return term.kind == Term::Kind::Parameter && term.index >= slots_.size() && !row_.parameters[term.index].defaultValue;
}

std::vector<Value> BuiltinExpander::valuesFrom(std::size_t parameter) {
  std::vector<Value> values;
  for (std::size_t index = parameter; index < slots_.size(); ++index) {
    values.push_back(valueOf(evaluateParameter(index)));
  }
  return values;
}

void BuiltinExpander::assign(std::size_t parameter, const Value& value) {
  if (parameter >= slots_.size()) {
    return;
  }
  Slot& slot = slots_[parameter];
  if (partDepth_ != 0) {
    flatten(context_, value, slot.storedParts);
  } else if (slot.place) {
    const Value declared = convert(context_, value, overload_.operandType(parameter));
    store(context_, *slot.place, convert(context_, declared, slot.place->type));
  }
}

TypeId BuiltinExpander::typeOf(const Term& term) const {
  const TypeId named = term.type ? builtins::resolve(context_.program, *term.type, bindings_, overload_) : TypeId();
  return named ? named : result_;
}

Value BuiltinExpander::valueOf(const Outcome& outcome) {
  if (const auto* place = std::get_if<Place>(&outcome)) {
    return load(context_, *place);
  }
  const auto* value = std::get_if<Value>(&outcome);
  return value != nullptr ? *value : Value();
}

Outcome BuiltinExpander::evaluate(const Term& term, TypeId numberType) {
  switch (term.kind) {
    case Term::Kind::Parameter:
      return evaluateParameter(term.index);
    case Term::Kind::Local:
      return locals_[term.index];
    case Term::Kind::Number:
      return evaluateNumber(term, numberType);
    case Term::Kind::Part:
    case Term::Kind::LastPart:
      return evaluatePart(term);
    case Term::Kind::Enumerant:
      return evaluateEnumerant(term);
    case Term::Kind::Instruction:
      return evaluateInstruction(term);
    case Term::Kind::Routine:
      return evaluateRoutine(term);
    case Term::Kind::Conversion:
      return evaluateConversion(term);
    case Term::Kind::Let:
      locals_.push_back(evaluate(term.operands[0]));
      return {};
    case Term::Kind::Store:
      if (term.index < slots_.size()) {
        assign(term.index, valueOf(evaluate(term.operands[0], overload_.operandType(term.index))));
      }
      return {};
    default:
      return {};
  }
}

Outcome BuiltinExpander::evaluateParameter(std::size_t index) {
  if (index >= slots_.size()) {
    const builtins::RowParameter& parameter = row_.parameters[index];
    if (!parameter.defaultValue) {
      return {};
    }
    const TypeId type = builtins::resolve(context_.program, parameter.type, bindings_, overload_);
    return numberConstant(context_, type, *parameter.defaultValue);
  }
  Slot& slot = slots_[index];
  if (!slot.value && !slot.place) {
    prepare(slot, Passing::Lazy);
  }
  if (slot.value) {
    return *slot.value;
  }
  return *slot.place;
}

Value BuiltinExpander::evaluateNumber(const Term& term, TypeId numberType) {
  if (term.type) {
    numberType = typeOf(term);
  } else if (!numberType || !context_[numberType].isNumeric()) {
    numberType = term.hasFraction ? kFloatType : kIntType;
  }
  return numberConstant(context_, numberType, term.number);
}

Value BuiltinExpander::evaluatePart(const Term& term) {
  const Value whole = valueOf(evaluate(term.operands[0]));
  return extract(context_, whole, term.kind == Term::Kind::Part ? term.index : partCount(context_[whole.type]) - 1);
}

Value BuiltinExpander::evaluateConversion(const Term& term) {
  const TypeId type = typeOf(term);
  const TypeId component = scalarType(builtins::scalarIn(context_.program.types, type));
  if (term.operands.size() == 1) {
    return convert(context_, valueOf(evaluate(term.operands[0], component)), type);
  }
  std::vector<Value> parts;
  for (const Term& operand : term.operands) {
    const Value part = valueOf(evaluate(operand, component));
    const bool isComponents = context_[type].isVector();
    const TypeId partType = isComponents ? context_.program.types.withScalar(part.type, context_[type].scalar)
                                         : spirv::partType(context_[type], static_cast<std::uint32_t>(parts.size()));
    parts.push_back(convert(context_, part, partType));
  }
  return construct(context_, type, parts);
}

Outcome BuiltinExpander::evaluateEnumerant(const Term& term) {
  const std::optional<Kind> kind = findKind(term.name);
  Word bits = 0;
  for (const std::string_view name : term.names) {
    const Entry* entry = kind ? findEntry(*kind, name) : nullptr;
    if (entry == nullptr) {
      return context_.unsupported("the enumerant '" + std::string(name) + "'", kUintType);
    }
    bits |= entry->value;
  }
  if (kind == Kind::Scope || kind == Kind::MemorySemantics) {
    return Value{context_.module.uintConstant(bits), kUintType};
  }
  return bits;
}

void BuiltinExpander::addOperand(const Term& term, TypeId numberType, OperandList& operands) {
  if (term.kind == Term::Kind::Parameter && row_.parameters[term.index].isVariadic) {
    for (const Value& value : valuesFrom(term.index)) {
      operands.add(idOf(context_, value));
    }
    return;
  }
  if (const Slot* slot = slotOf(term); slot != nullptr && slot->value) {
    operands.add(idOf(context_, *slot->value));
    return;
  }
  const Outcome outcome = evaluate(term, numberType);
  if (const auto* value = std::get_if<Value>(&outcome)) {
    operands.add(idOf(context_, *value));
  } else if (const auto* place = std::get_if<Place>(&outcome)) {
    operands.add(pointerTo(context_, *place));
  } else if (const auto* word = std::get_if<Word>(&outcome)) {
    operands.add(*word);
  } else if (const auto* words = std::get_if<std::vector<Operand>>(&outcome)) {
    operands.append(*words);
  }
}

Value BuiltinExpander::evaluateInstruction(const Term& term) {
  const TypeId type = typeOf(term);
  OperandList operands;
  for (const Term& operand : term.operands) {
    addOperand(operand, type, operands);
  }
  return emitByName(context_, term.choose(element_), type, operands);
}

Outcome BuiltinExpander::evaluateRoutine(const Term& term) {
  const Routine* routine = findRoutine(term.name, context_.program.options.language);
  if (routine == nullptr) {
    return context_.unsupported("'" + std::string(row_.name) + "'", typeOf(term));
  }
  return routine->run({context_, *this, overload_, term, typeOf(term)});
}

Outcome BuiltinExpander::runSteps() {
  Outcome last;
  locals_.clear();
  for (const Term& step : row_.steps) {
    last = evaluate(step, result_);
  }
  if (result_ == kVoidType) {
    return Value();
  }
  if (row_.isAssignable) {
    return last;
  }
  const Value value = valueOf(last);
  return value.type == result_ ? value : convert(context_, value, result_);
}

bool BuiltinExpander::runsInParts() const {
  if (!bindings_.shape) {
    return false;
  }
  const Type& shape = context_[bindings_.shape];
  if (row_.runsPerComponent) {
    return !shape.isScalar();
  }
  const auto isShapedOutput = [](const builtins::RowParameter& parameter) {
    return parameter.isWritten() && parameter.type.hasRowShape();
  };
  const bool hasLazyInput = std::ranges::count(row_.parameters, Passing::Lazy, &builtins::RowParameter::passing) != 0;
  return shape.isMatrix() && !hasLazyInput &&
         (row_.result.hasRowShape() || std::ranges::any_of(row_.parameters, isShapedOutput));
}

Outcome BuiltinExpander::runInParts() {
  const Type& shape = context_[bindings_.shape];
  const TypeId whole = result_;
  const bool isResultShaped = row_.result.hasRowShape();
  const ScopedValue depth(partDepth_, partDepth_ + 1);
  const ScopedValue partShape(bindings_.shape, shape.element);
  const ScopedValue partResult(result_, isResultShaped ? context_[whole].element : whole);

  std::vector<std::optional<Value>> arguments;
  for (const Slot& slot : slots_) {
    arguments.push_back(slot.value);
  }
  std::vector<Value> results;
  for (std::uint32_t part = 0; part < shape.count; ++part) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (const std::optional<Value>& argument = arguments[index]; argument && parameterAt(index).type.hasRowShape()) {
        slots_[index].value = extract(context_, *argument, part);
      }
    }
    results.push_back(valueOf(runsInParts() ? runInParts() : runSteps()));
  }
  return isResultShaped ? construct(context_, whole, results) : results.back();
}

Outcome BuiltinExpander::run() {
  if (row_.steps.empty()) {
    return context_.unsupported("'" + std::string(row_.name) + "'", result_);
  }
  if (!runsInParts()) {
    return runSteps();
  }
  Outcome result = runInParts();
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (std::span<const Value> parts = slots_[index].storedParts; !parts.empty()) {
      assign(index, unflatten(context_, overload_.operandType(index), parts));
    }
  }
  return result;
}

Value lowerBuiltinCall(Context& context, const Expr& call) {
  BuiltinExpander expander(context, call);
  return expander.valueOf(expander.run());
}

Place lowerBuiltinPlace(Context& context, const Expr& call) {
  BuiltinExpander expander(context, call);
  const Outcome outcome = expander.run();
  const auto* place = std::get_if<Place>(&outcome);
  return place != nullptr ? *place : placeOf(context, expander.valueOf(outcome));
}

}  // namespace shaderd::spirv
