#include "frontend/sema/hlsl/expressions/casts.h"

#include <algorithm>
#include <vector>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/support/limits.h"

namespace shaderd::hlsl {
namespace {

bool isNumberOrEnum(const Type& type) {
  return type.isNumeric() || type.kind == TypeKind::Enum;
}

/// A cast that involves an array or a struct spreads a single number, or else takes the leading components.
bool isFlatCastable(Checker& checker, TypeId from, TypeId to) {
  const Type& source = checker.types[from];
  const Type& target = checker.types[to];
  if (source.isUnsizedArray() || target.isUnsizedArray() || target.flags.has(TypeFlag::Incomplete) ||
      from == kVoidType) {
    return false;
  }
  if (isNumberOrEnum(source) && source.componentCount == 1) {
    return holdsOnlyNumbers(checker.types, to);
  }
  if (source.componentCount < target.componentCount) {
    return false;
  }
  if (holdsOnlyNumbers(checker.types, from)) {
    return holdsOnlyNumbers(checker.types, to);
  }
  if (source.componentCount > limits::kConstantComponents) {
    return false;
  }
  std::vector<TypeId> sourceLeaves;
  std::vector<TypeId> targetLeaves;
  checker.types.flatten(from, sourceLeaves);
  checker.types.flatten(to, targetLeaves);
  return std::equal(targetLeaves.begin(), targetLeaves.end(), sourceLeaves.begin(),
                    [&](TypeId wanted, TypeId given) { return isLeafConvertible(checker, given, wanted); });
}

/// Cutting a vector variable short leaves something that can be written.
ExprId selectLeadingComponents(Checker& checker, ExprId vector, std::uint32_t count, SourceRange range) {
  Swizzle swizzle;
  for (std::uint32_t component = 0; component < count; ++component) {
    swizzle.push(component);
  }
  return buildSwizzle(checker, vector, swizzle, range);
}

bool isWritableTruncation(const Checker& checker, ExprId value, const Type& target) {
  const Type& source = checker.typeOf(value);
  const bool isSwizzleType = target.isScalar() || (target.isVector() && target.count > 1);
  return checker[value].isPlace() && source.isVector() && source.count <= 4 && isSwizzleType &&
         source.scalar == target.scalar && target.componentCount < source.count;
}

/// A cast that only leaves out the end of a matrix, array or struct can be written too.
ExprId keepPlace(Checker& checker, ExprId cast) {
  const Expr expression = checker[cast];
  if (expression.kind != ExprKind::Convert || expression.constant) {
    return cast;
  }
  const Expr operand = checker[checker.body().operand(cast)];
  const Type& source = checker.types[operand.type];
  const Type& target = checker.types[expression.type];
  const bool isPrefix =
      source.isMatrix() ? source.scalar == target.scalar : source.isStruct() || source.element == target.element;
  if (operand.isPlace() && source.kind == target.kind && !source.isScalar() && isPrefix &&
      source.componentCount >= target.componentCount) {
    checker.edit(cast).flags |= operand.flags & decltype(operand.flags){ExprFlag::Place, ExprFlag::ReadOnly};
  }
  return cast;
}

/// Gives the conversion that a cast asked for the cast's own text.
ExprId spellOut(Checker& checker, ExprId converted, ExprId operand, SourceRange range) {
  if (converted != operand) {
    checker.edit(converted).flags.clear(ExprFlag::Implicit);
    checker.edit(converted).range = range;
  }
  return converted;
}

}  // namespace

ExprId checkCast(Checker& checker, const syntax::Expr& source) {
  const TypeId type = source.type ? resolveType(checker, checker.syntax()[source.type]) : kErrorType;
  const ExprId value = source.first ? checkExpression(checker, source.first) : checker.errorAt(source.range);
  if (type == kErrorType || checker.isError(value)) {
    return checker.errorAt(source.range);
  }
  return castTo(checker, value, type, source.range);
}

ExprId castTo(Checker& checker, ExprId value, TypeId type, SourceRange range) {
  const TypeId written = checker.typeIdOf(value);
  const Type& target = checker.types[type];
  if (type == kVoidType) {
    return checker.add({.kind = ExprKind::Comma, .type = kVoidType, .range = range}, {value});
  }
  if (isWritableTruncation(checker, value, target)) {
    return selectLeadingComponents(checker, value, target.componentCount, range);
  }
  if (written == type || rankConversion(checker, written, type, Ranking::Functions)) {
    return keepPlace(checker, spellOut(checker, convertQuietly(checker, value, type), value, range));
  }
  if (checker.types[written].isObject() || target.isObject()) {
    if (const ExprId object = castObject(checker, value, type, range)) {
      return object;
    }
    value = contentsOf(checker, value);
  }
  const Type& source = checker.typeOf(value);
  const bool isCastable = isNumberOrEnum(source) && isNumberOrEnum(target)
                              ? isReshapable(checker.types, source, target)
                              : isFlatCastable(checker, checker.typeIdOf(value), type);
  if (!isCastable) {
    return checker.fail(diag::kHlslInvalidCast, range, written, type);
  }
  return keepPlace(checker, checker.add({.kind = ExprKind::Convert, .type = type, .range = range}, {value}));
}

bool isLeafConvertible(Checker& checker, TypeId from, TypeId to) {
  const Type& source = checker.types[from];
  if (from == to || (isNumberOrEnum(source) && isNumberOrEnum(checker.types[to]))) {
    return true;
  }
  return source.isObject() && isObjectConvertible(checker, from, to);
}

bool holdsOnlyNumbers(const TypeTable& types, TypeId type) {
  if (isNumberOrEnum(types[type])) {
    return true;
  }
  return !types[type].holdsObject &&
         !types.contains(type, [](const Type& part) { return part.kind == TypeKind::String; });
}

}  // namespace shaderd::hlsl
