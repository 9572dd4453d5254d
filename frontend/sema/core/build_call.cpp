// Builds the call of the overload that was chosen.
#include <span>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/expressions.h"

namespace shaderd {
namespace {

/// Converts the inputs and checks that the outputs can be written.
void passArguments(Checker& checker, const CallSite& call, const std::vector<Parameter>& parameters,
                   ExprIds& operands) {
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const Parameter& parameter = parameters[index];
    ExprId argument = call.arguments[index];
    if (parameter.qualifiers.has(Qualifier::Out)) {
      checkWritable(checker, argument, !parameter.qualifiers.has(Qualifier::In));
    } else if (checker.typeIdOf(argument) != parameter.type && parameter.type != kErrorType) {
      argument = checker.rules().applyConversion(argument, parameter.type);
    }
    operands.push_back(argument);
  }
}

ExprId defaultArgument(Checker& checker, const Decl& function, std::size_t index, SourceRange range) {
  const Parameter& parameter = function.parameters[index];
  const SourceRange end{range.end, range.end};
  if (parameter.defaultValue) {
    return checker.literal(parameter.defaultValue, end);
  }
  const ExprId number = checker.literal(checker.constants.integer(static_cast<std::int64_t>(index)), end);
  return checker.add(
      {.kind = ExprKind::DefaultArgument, .type = parameter.type, .detail = function.canonical().index(), .range = end},
      {number});
}

ConstantId foldBuiltinCall(Checker& checker, const BuiltinOverload& overload, std::span<const ExprId> operands) {
  SmallVector<ConstantId, 4> values;
  for (const ExprId operand : operands) {
    const ConstantId value = checker[operand].constant;
    if (!value || checker.constants.isSpecialized(value)) {
      return {};
    }
    values.push_back(value);
  }
  return values.empty() ? ConstantId() : checker.builtins.fold(overload, values);
}

}  // namespace

ExprId buildDeclaredCall(Checker& checker, const CallSite& call, const Decl& function) {
  ExprIds operands;
  if (function.flags.has(DeclFlag::Method)) {
    const ExprId object = call.object ? call.object : useThis(checker, {call.range.begin, call.range.begin});
    const ExprId part = object ? findBase(checker, object, function.relatedType) : ExprId();
    if (!part) {
      return checker.fail(diag::kNeedsObject, call.nameRange, function.name);
    }
    operands.push_back(part);
  }
  passArguments(checker, call, function.parameters, operands);
  for (std::size_t index = call.arguments.size(); index < function.parameters.size(); ++index) {
    operands.push_back(defaultArgument(checker, function, index, call.range));
  }
  checker.addFact({.kind = Fact::Kind::Call, .subject = function.canonical()}, call.nameRange);
  const ExprId result = checker.add({.kind = ExprKind::Call,
                                     .precision = function.qualifiers.precision,
                                     .type = function.type,
                                     .detail = function.canonical().index(),
                                     .range = call.range},
                                    operands);
  checker.referTo(function.id, call.nameRange, result);
  checker.rules().requireDefinition(function, call.nameRange);
  return result;
}

ExprId buildBuiltinCall(Checker& checker, const CallSite& call, const BuiltinOverload& overload) {
  ExprIds operands;
  if (call.object) {
    operands.push_back(call.object);
  }
  passArguments(checker, call, overload.parameters, operands);
  const auto index = static_cast<std::uint32_t>(checker.body().builtinCalls.size());
  checker.body().builtinCalls.push_back({&overload});
  const ExprId result = checker.add({.kind = ExprKind::BuiltinCall,
                                     .flags = overload.resultFlags,
                                     .type = overload.result,
                                     .constant = foldBuiltinCall(checker, overload, operands),
                                     .detail = index,
                                     .range = call.range},
                                    operands);
  checker.addReference({call.nameRange, Reference::Kind::BuiltinFunction, false, index, result});
  checkBuiltinCall(checker, overload, result);
  return result;
}

}  // namespace shaderd
