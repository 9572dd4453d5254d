#include "frontend/sema/hlsl/expressions/conversions.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

/// Has a computation on literals that is not constant, such as `flag ? 0.1 : 0.2`, carried out in the type `to`.
void retypeLiterals(Checker& checker, ExprId value, Scalar to) {
  const Scalar literal = checker.typeOf(value).scalar;
  std::vector<ExprId> pending{value};
  while (!pending.empty()) {
    Expr& expression = checker.edit(pending.back());
    pending.pop_back();
    const Type& type = checker.types[expression.type];
    if (!type.isNumeric() || type.scalar != literal) {
      continue;
    }
    expression.type = checker.types.withScalar(expression.type, to);
    if (expression.constant) {
      std::vector<Component> components = checker.constants[expression.constant].components;
      for (Component& component : components) {
        component = convertComponent(component, literal, to);
      }
      expression.constant = checker.constants.intern(expression.type, components);
    } else {
      const std::span<const ExprId> operands = checker.body().operandsOf(expression);
      pending.insert(pending.end(), operands.begin(), operands.end());
    }
  }
}

bool isComputedFromLiterals(const Checker& checker, ExprId value) {
  const Expr expression = checker[value];
  const Type& type = checker.types[expression.type];
  return type.isNumeric() && isLiteral(type.scalar) && !expression.constant && expression.kind != ExprKind::Placeholder;
}

bool hasFraction(const Checker& checker, ConstantId constant) {
  const double number = checker.constants[constant].components.front().asFloat();
  return number != std::trunc(number);
}

void warnOfLoss(Checker& checker, ExprId value, TypeId to) {
  const Expr expression = checker[value];
  const Type& source = checker.types[expression.type];
  const Type& target = checker.types[to];
  if (expression.type == to || !source.isNumeric() || !target.isNumeric()) {
    return;
  }
  if (source.componentCount > target.componentCount) {
    checker.report(diag::kHlslTruncation, expression.range, expression.type, to);
  }
  if (expression.constant) {
    if (expression.kind == ExprKind::Literal && isFloat(source.scalar) && isInteger(target.scalar) &&
        hasFraction(checker, expression.constant)) {
      checker.report(diag::kHlslLiteralChanged, expression.range, to);
    }
    return;
  }
  const bool keepsClass = target.scalar != Scalar::Bool && isFloat(source.scalar) == isFloat(target.scalar);
  if (keepsClass && target.scalar != Scalar::Half && !isLiteral(target.scalar) &&
      precisionOf(target.scalar) < precisionOf(source.scalar)) {
    checker.report(diag::kHlslPrecisionLoss, expression.range, expression.type, to);
  }
}

}  // namespace

ExprId convertImplicitly(Checker& checker, ExprId value, TypeId to) {
  warnOfLoss(checker, value, to);
  return convertQuietly(checker, value, to);
}

ExprId convertQuietly(Checker& checker, ExprId value, TypeId to) {
  const TypeId from = checker.typeIdOf(value);
  const Type& target = checker.types[to];
  if (from == to || target.isUnsizedArray() || checker.types[from].isUnsizedArray()) {
    return value;
  }

  if (checker.types[from].isObject()) {
    return convertObject(checker, value, to);
  }
  if (distanceToBase(checker.types, from, to) > 0) {
    return findBase(checker, value, to);
  }
  widenLiterals(checker, value, to);
  return buildConversion(checker, value, to);
}

void widenLiterals(Checker& checker, ExprId value, TypeId use) {
  const Type& target = checker.types[use];
  if (!isComputedFromLiterals(checker, value) || !target.isNumeric()) {
    return;
  }
  const bool isFloating = isFloat(checker.typeOf(value).scalar);
  if (isFloating == isFloat(target.scalar) && widthOf(target.scalar) == 64) {
    retypeLiterals(checker, value, target.scalar);
  } else if (!isFloating && isFloat(target.scalar)) {
    if (const Scalar holding = scalarHoldingLiterals(checker, {&value, 1}); holding != Scalar::Int) {
      retypeLiterals(checker, value, holding);
    }
  }
}

ExprId convertComponents(Checker& checker, ExprId value, Scalar to) {
  return convertQuietly(checker, value, checker.types.withScalar(checker.typeIdOf(value), to));
}

ExprId checkCondition(Checker& checker, ExprId value) {
  const Type& type = checker.typeOf(value);
  if (isArithmetic(type) && type.componentCount == 1) {
    return convertQuietly(checker, value, kBoolType);
  }
  const std::string_view hint = type.isNumeric() ? "; use 'any' or 'all'" : "";
  return checker.fail(diag::kHlslInvalidCondition, checker.rangeOf(value), checker.typeIdOf(value), hint);
}

Scalar scalarHoldingLiterals(const Checker& checker, std::span<const ExprId> values) {
  std::int64_t least = 0;
  std::int64_t greatest = 0;
  std::vector<ExprId> pending;
  std::ranges::copy_if(values, std::back_inserter(pending),
                       [&](ExprId value) { return checker.typeOf(value).scalar == Scalar::LiteralInt; });
  while (!pending.empty()) {
    const Expr expression = checker[pending.back()];
    pending.pop_back();
    const Type& type = checker.types[expression.type];
    if (!type.isNumeric() || type.scalar != Scalar::LiteralInt) {
      continue;
    }
    if (!expression.constant) {
      const std::span<const ExprId> operands = checker.body().operandsOf(expression);
      pending.insert(pending.end(), operands.begin(), operands.end());
      continue;
    }
    for (const Component component : checker.constants[expression.constant].components) {
      least = std::min(least, component.asSigned());
      greatest = std::max(greatest, component.asSigned());
    }
  }
  if (least >= INT32_MIN && greatest <= INT32_MAX) {
    return Scalar::Int;
  }
  return least == 0 && greatest <= UINT32_MAX ? Scalar::Uint : Scalar::Int64;
}

}  // namespace shaderd::hlsl
