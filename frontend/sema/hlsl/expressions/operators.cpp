#include "frontend/sema/hlsl/expressions/operators.h"

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/effects/effects.h"
#include "frontend/sema/hlsl/expressions/calls.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

bool isEquality(Operator operation) {
  return operation == Operator::Equal || operation == Operator::NotEqual;
}

Scalar withoutBool(Scalar scalar) {
  return scalar == Scalar::Bool ? Scalar::Int : scalar;
}

/// The numeric type of an arithmetic value: an enum counts as its underlying type.
TypeId numericTypeOf(const Checker& checker, ExprId value) {
  const Type& type = checker.typeOf(value);
  return type.kind == TypeKind::Enum ? type.element : checker.typeIdOf(value);
}

ExprId refuseOperands(Checker& checker, Operator operation, ExprId left, ExprId right, const syntax::Expr& source) {
  checker.report(diag::kInvalidOperands, source.token.range, spellingOf(operation), checker.typeIdOf(left),
                 checker.typeIdOf(right));
  return checker.errorAt(source.range);
}

/// Converts an operand to `type`, but leaves a single component for the operator to spread.
ExprId convertOperand(Checker& checker, ExprId operand, TypeId type) {
  const Type& target = checker.types[type];
  const bool staysScalar = checker.typeOf(operand).componentCount == 1 && target.componentCount > 1;
  return convertImplicitly(checker, operand, staysScalar ? scalarType(target.scalar) : type);
}

ExprId checkShortCircuit(Checker& checker, Operator operation, ExprId left, ExprId right, const syntax::Expr& source) {
  for (const ExprId operand : {left, right}) {
    if (checker.typeOf(operand).componentCount != 1) {
      checker.report(diag::kHlslShortCircuitOperand, checker.rangeOf(operand), spellingOf(operation),
                     checker.typeIdOf(operand), operation == Operator::LogicalAnd ? "and" : "or");
      return checker.errorAt(source.range);
    }
  }
  return checker.add({.kind = ExprKind::ShortCircuit, .operation = operation, .type = kBoolType, .range = source.range},
                     {convertQuietly(checker, left, kBoolType), convertQuietly(checker, right, kBoolType)});
}

/// The value that is shifted decides the type, unless it is a literal and the count is not a constant.
Scalar shiftedScalar(Checker& checker, ExprId value, ExprId count) {
  const Scalar scalar = withoutBool(checker.typeOf(value).scalar);
  const Scalar countScalar = checker.typeOf(count).scalar;
  if (!isLiteral(scalar) || isLiteral(countScalar)) {
    return scalar;
  }
  const Scalar taken = widthOf(countScalar) == 64 ? countScalar : commonScalar(Scalar::Int, withoutBool(countScalar));
  const Scalar result = infoOf(countScalar).isRelaxed ? Scalar::Int : taken;
  if (!checker[count].constant) {
    checker.report(diag::kHlslAmbiguousShift, checker.rangeOf(value), scalarType(result));
  }
  return result;
}

/// A shift uses only as many low bits of its count as the type's width needs. This is for folding; the
/// generator masks a count that is no constant.
ExprId maskShiftCount(Checker& checker, ExprId count, Scalar scalar) {
  const Expr expression = checker[count];
  const unsigned width = isLiteral(scalar) && expression.constant ? 64 : widthOf(scalar);
  const ExprId mask = checker.literal(checker.constants.integer(width - 1, scalar), expression.range);
  checker.edit(mask).flags.set(ExprFlag::Implicit);
  return checker.add({.kind = ExprKind::Binary,
                      .operation = Operator::BitAnd,
                      .flags = {ExprFlag::Implicit},
                      .type = expression.type,
                      .range = expression.range},
                     {count, mask});
}

/// The component type in which a binary operator computes.
Scalar computedScalar(Checker& checker, Operator operation, ExprId left, ExprId right) {
  if (isLogical(operation)) {
    return Scalar::Bool;
  }
  if (isShift(operation)) {
    return shiftedScalar(checker, left, right);
  }
  const Scalar common = commonScalar(checker.typeOf(left).scalar, checker.typeOf(right).scalar);
  return isEquality(operation) ? common : withoutBool(common);
}

bool takesOperands(Checker& checker, Operator operation, ExprId left, ExprId right) {
  const Type& first = checker.typeOf(left);
  const Type& second = checker.typeOf(right);
  if (!isArithmetic(first) || !isArithmetic(second)) {
    const bool areOfOneEnum = first.kind == TypeKind::Enum && checker.typeIdOf(left) == checker.typeIdOf(right);
    return areOfOneEnum && isEquality(operation);
  }
  if (isBitwise(operation) || isShift(operation)) {
    return !isFloat(first.scalar) && !isFloat(second.scalar);
  }
  if (operation == Operator::Remainder && !checker.options().targetsSpirv()) {
    return first.scalar != Scalar::Double && second.scalar != Scalar::Double;
  }
  return operation != Operator::LogicalXor;
}

/// The type of `?:` by its branches alone, or no id.
TypeId commonBranchType(Checker& checker, ExprId ifTrue, ExprId ifFalse) {
  const TypeId first = checker.typeIdOf(ifTrue);
  const TypeId second = checker.typeIdOf(ifFalse);
  if (first == second) {
    return first;
  }
  if (isArithmetic(checker.types[first]) && isArithmetic(checker.types[second])) {
    const TypeId shape = commonShape(checker.types, numericTypeOf(checker, ifTrue), numericTypeOf(checker, ifFalse));
    const Scalar scalar = commonScalar(checker.types[first].scalar, checker.types[second].scalar);
    return shape ? checker.types.withScalar(shape, scalar) : shape;
  }
  if (rankConversion(checker, second, first, Ranking::Functions)) {
    return first;
  }
  return rankConversion(checker, first, second, Ranking::Functions) ? second : TypeId();
}

/// Before HLSL 2021, a condition with several components chooses each component of the result.
ExprId selectByComponent(Checker& checker, ExprId condition, ExprId ifTrue, ExprId ifFalse, TypeId branchType,
                         SourceRange range) {
  const Type& branches = checker.types[branchType];
  const TypeId conditionType = checker.typeIdOf(condition);
  const TypeId shape = branches.isNumeric() ? commonShape(checker.types, branchType, conditionType) : TypeId();
  if (!shape) {
    return checker.fail(diag::kInvalidOperands, range, "?:", conditionType, branchType);
  }
  const TypeId type = checker.types.withScalar(shape, branches.scalar);
  return checker.add({.kind = ExprKind::Select, .type = type, .range = range},
                     {convertImplicitly(checker, condition, checker.types.withScalar(shape, Scalar::Bool)),
                      convertImplicitly(checker, ifTrue, type), convertImplicitly(checker, ifFalse, type)});
}

}  // namespace

ExprId asPlace(Checker& checker, ExprId write) {
  checker.edit(write).flags.set(ExprFlag::Place, !checker.isError(write));
  return write;
}

ExprId checkUnary(Checker& checker, Operator operation, ExprId operand, const syntax::Expr& source) {
  if (const ExprId call = callOperator(checker, spellingOf(operation), operand, {}, source.token.range, source.range)) {
    return call;
  }
  const Type& type = checker.typeOf(operand);
  const bool fits = isIncrement(operation)
                        ? type.isNumeric() && type.scalar != Scalar::Bool
                        : isArithmetic(type) && !(operation == Operator::BitNot && isFloat(type.scalar));
  if (!fits) {
    return checker.fail(diag::kInvalidOperand, source.range, spellingOf(operation), checker.typeIdOf(operand));
  }
  if (!isIncrement(operation)) {
    operand = convertComponents(checker, operand,
                                operation == Operator::LogicalNot ? Scalar::Bool : withoutBool(type.scalar));
  }
  const ExprKind kind = isIncrement(operation) ? ExprKind::Increment : ExprKind::Unary;
  const ExprId result = checker.add(
      {.kind = kind, .operation = operation, .type = checker.typeIdOf(operand), .range = source.range}, {operand});
  return operation == Operator::PreIncrement || operation == Operator::PreDecrement ? asPlace(checker, result) : result;
}

ExprId checkBinary(Checker& checker, Operator operation, ExprId left, ExprId right, const syntax::Expr& source) {
  if (source.kind != syntax::ExprKind::Assign) {
    if (const ExprId call =
            callOperator(checker, spellingOf(operation), left, right, source.token.range, source.range)) {
      return call;
    }
  }
  if (!takesOperands(checker, operation, left, right)) {
    return refuseOperands(checker, operation, left, right, source);
  }
  if (isLogical(operation) && hasYear(checker, 2021)) {
    return checkShortCircuit(checker, operation, left, right, source);
  }
  const TypeId shape = commonShape(checker.types, numericTypeOf(checker, left), numericTypeOf(checker, right));
  if (!shape) {
    return refuseOperands(checker, operation, left, right, source);
  }
  const Scalar scalar = computedScalar(checker, operation, left, right);
  const TypeId type = checker.types.withScalar(shape, scalar);
  const TypeId leftType = checker.typeIdOf(left);
  const bool staysEnum = checker.types[leftType].kind == TypeKind::Enum && leftType == checker.typeIdOf(right) &&
                         !isComparison(operation) && !isLogical(operation);
  left = convertOperand(checker, left, type);
  if (isShift(operation)) {
    right = convertOperand(checker, convertComponents(checker, right, scalar), type);
    right = checker[right].constant ? maskShiftCount(checker, right, scalar) : right;
  } else {
    right = convertOperand(checker, right, type);
  }
  const TypeId result = isComparison(operation) ? checker.types.withScalar(shape, Scalar::Bool) : type;
  const ExprId value = checker.add(
      {.kind = ExprKind::Binary, .operation = operation, .type = result, .range = source.range}, {left, right});
  return staysEnum ? buildConversion(checker, value, leftType) : value;
}

ExprId checkConditional(Checker& checker, ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source) {
  const TypeId type = commonBranchType(checker, ifTrue, ifFalse);
  if (!type) {
    return checker.fail(diag::kInvalidOperands, source.range, "?:", checker.typeIdOf(ifTrue),
                        checker.typeIdOf(ifFalse));
  }
  if (checker.types[type].isStruct() || checker.types[type].isArray()) {
    checker.report(diag::kRefusedByDxc, source.range, "'?:' between structs or arrays; use 'if'");
  }
  if (hasEffects(checker.options())) {
    condition = fitConditionToBranches(checker, condition, type);
  }
  const bool shortCircuits = hasYear(checker, 2021);
  const Type& conditionType = checker.typeOf(condition);
  if (conditionType.isNumeric() && conditionType.componentCount > 1) {
    if (!shortCircuits) {
      return selectByComponent(checker, condition, ifTrue, ifFalse, type, source.range);
    }
    checker.report(diag::kHlslShortCircuitOperand, checker.rangeOf(condition), "?:", checker.typeIdOf(condition),
                   "select");
    return checker.errorAt(source.range);
  }
  condition = checkCondition(checker, condition);
  if (checker.isError(condition)) {
    return checker.errorAt(source.range);
  }
  const bool evaluatesBoth = !shortCircuits && type != kVoidType && !checker.types[type].holdsObject;
  return checker.add(
      {.kind = evaluatesBoth ? ExprKind::Select : ExprKind::Conditional, .type = type, .range = source.range},
      {condition, convertImplicitly(checker, ifTrue, type), convertImplicitly(checker, ifFalse, type)});
}

}  // namespace shaderd::hlsl
