#include "frontend/sema/hlsl/expressions/members.h"

#include <string_view>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/expressions/calls.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/library/confined_types.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

/// `_m00_m11` counts rows and columns from zero, and `_11_22` from one.
ExprId checkMatrixSwizzle(Checker& checker, ExprId matrix, const syntax::Identifier& member, SourceRange range) {
  const auto refuse = [&](const DiagnosticKind& kind) {
    checker.report(kind, member.range, member.name, checker.typeIdOf(matrix));
    return checker.errorAt(range);
  };
  const std::uint32_t rows = checker.typeOf(matrix).count;
  const std::uint32_t columns = checker.types[checker.typeOf(matrix).element].count;
  std::string_view rest = checker.names[member.name];
  const std::string_view prefix = rest.starts_with("_m") ? "_m" : "_";
  const char firstDigit = prefix.size() == 2 ? '0' : '1';
  const auto isDigit = [](char character) { return character >= '0' && character <= '9'; };

  Swizzle swizzle;
  for (; !rest.empty(); rest.remove_prefix(2)) {
    if (!rest.starts_with(prefix)) {
      return refuse(diag::kHlslMatrixSwizzle);
    }
    rest.remove_prefix(prefix.size());
    if (rest.size() < 2 || !isDigit(rest[0]) || !isDigit(rest[1])) {
      return refuse(diag::kHlslMatrixSwizzle);
    }
    const auto row = static_cast<std::uint32_t>(rest[0] - firstDigit);
    const auto column = static_cast<std::uint32_t>(rest[1] - firstDigit);
    if (row >= rows || column >= columns) {
      return refuse(diag::kSwizzleOutOfRange);
    }
    if (swizzle.size() == 4) {
      return refuse(diag::kSwizzleTooLong);
    }
    swizzle.push(row * columns + column);
  }
  return buildSwizzle(checker, matrix, swizzle, range);
}

/// Any single number will do as an index.
ExprId convertIndex(Checker& checker, ExprId index) {
  const Type& type = checker.typeOf(index);
  if (!isArithmetic(type) || type.componentCount != 1) {
    return index;
  }
  const Scalar scalar = isInteger(type.scalar) ? withoutLiteral(type.scalar) : Scalar::Uint;
  return convertQuietly(checker, index, scalarType(scalar));
}

/// HLSL 2016 only warns of a constant index out of range. So does an instance, whose arguments may rule that code out.
void forgiveIndexOutOfRange(Checker& checker, std::size_t firstReport) {
  std::vector<Diagnostic>& diagnostics = checker.builder.item().diagnostics;
  const bool isGuardedInstance = checker.context.origin && checker.context.controlFlowDepth > 0;
  if (diagnostics.size() > firstReport && diagnostics.back().message.kind == &diag::kIndexOutOfRange &&
      (isGuardedInstance || !hasYear(checker, 2017))) {
    diagnostics.back().message.kind = &diag::kHlslIndexOutOfRange;
  }
}

}  // namespace

ExprId checkMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range) {
  if (member.segments.empty()) {
    return checker.errorAt(range);
  }
  const syntax::Identifier& name = checker.syntax().last(member).identifier;
  const Type& type = checker.typeOf(object);
  if (type.isMatrix() && name.name) {
    return checkMatrixSwizzle(checker, object, name, range);
  }
  if (isLongVector(type) && name.name) {
    checker.report(diag::kHlslLongSwizzle, name.range, checker.typeIdOf(object));
    return checker.errorAt(range);
  }
  if (type.isObject()) {
    if (const ExprId found = findObjectMember(checker, object, name, range)) {
      return found;
    }
    object = contentsOf(checker, object);
  }
  if (type.isArray() && type.count > 0 && !hasYear(checker, 2017) && checker.names[name.name] == "Length") {
    const ExprId length = checker.literal(checker.constants.integer(type.count, Scalar::Uint), range);
    return withEffectsOf(checker, object, length, range);
  }
  return checker.rules().LanguageRules::checkMember(object, member, range);
}

ExprId checkIndex(Checker& checker, ExprId base, ExprId index, SourceRange range) {
  if (checker.typeOf(base).isObject()) {
    if (const ExprId element = subscriptObject(checker, base, index, range)) {
      return element;
    }
  }
  if (const ExprId call =
          callOperator(checker, "[]", base, index, {checker.rangeOf(base).end, checker.rangeOf(index).begin}, range)) {
    return call;
  }
  const std::size_t reported = checker.builder.item().diagnostics.size();
  const ExprId element = checker.rules().LanguageRules::checkIndex(base, convertIndex(checker, index), range);
  forgiveIndexOutOfRange(checker, reported);
  return element;
}

}  // namespace shaderd::hlsl
