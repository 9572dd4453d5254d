#include "frontend/sema/hlsl/expressions/literals.h"

#include <algorithm>
#include <array>
#include <limits>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/lex/escapes.h"
#include "frontend/lex/number.h"
#include "frontend/model/language_features.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

struct Suffix {
  std::string_view spelling;
  Scalar scalar;
};

constexpr std::array<Suffix, 15> kSuffixes{{
    {"", Scalar::LiteralInt},
    {"", Scalar::LiteralFloat},
    {"f", Scalar::Float},
    {"f16", Scalar::Float16},
    {"f32", Scalar::Float},
    {"f64", Scalar::Double},
    {"u", Scalar::Uint},
    {"h", Scalar::Half},
    {"l", Scalar::Double},
    {"l", Scalar::Int},
    {"ul", Scalar::Uint},
    {"lu", Scalar::Uint},
    {"ll", Scalar::Int64},
    {"ull", Scalar::Uint64},
    {"llu", Scalar::Uint64},
}};

std::optional<Scalar> scalarOfSuffix(std::string_view suffix, bool isFloating) {
  for (const Suffix& row : kSuffixes) {
    if (isFloat(row.scalar) == isFloating && equalsIgnoringCase(suffix, row.spelling)) {
      return row.scalar;
    }
  }
  return std::nullopt;
}

/// As in C, a literal that its suffix's type cannot hold takes the next type that can.
Scalar widenToHold(Scalar scalar, const NumberParts& number) {
  if (number.integer > INT64_MAX) {
    return Scalar::Uint64;
  }
  if (scalar == Scalar::Uint && number.integer > UINT32_MAX) {
    return Scalar::Uint64;
  }
  if (scalar == Scalar::Int && number.integer > INT32_MAX) {
    return number.base != 10 && number.integer <= UINT32_MAX ? Scalar::Uint : Scalar::Int64;
  }
  return scalar;
}

ExprId checkNumber(Checker& checker, const syntax::Expr& literal) {
  const std::string& spelling = checker.names[literal.token.name];
  constexpr std::string_view kInfinity = "1.#INF";
  const bool isInfinite = spelling.starts_with(kInfinity);
  const std::optional<NumberParts> number =
      isInfinite ? NumberParts{.isFloat = true,
                               .floating = std::numeric_limits<double>::infinity(),
                               .suffix = std::string_view(spelling).substr(kInfinity.size())}
                 : shaderd::splitNumber(spelling, checker.options().features.has(LanguageFeature::WholeFloats));
  std::optional<Scalar> scalar = number ? scalarOfSuffix(number->suffix, number->isFloat) : std::nullopt;
  if (!scalar) {
    return checker.fail(diag::kInvalidNumber, literal.range, spelling);
  }
  if (scalar == Scalar::Float16 && !checker.options().hlsl.enables16BitTypes) {
    return checker.fail(diag::kNeeds16BitTypes, literal.range, spelling);
  }
  // The versions after 2021 have C's literals, which do not adapt to their surroundings.
  if (number->suffix.empty() && checker.options().hlsl.year > 2021) {
    scalar = number->isFloat ? Scalar::Float : Scalar::Int;
  } else if (!number->isFloat && checker.options().hlsl.year > 2021 &&
             number->suffix.find_first_of("lL") != std::string_view::npos) {
    scalar = isSigned(*scalar) ? Scalar::Int64 : Scalar::Uint64;
  }
  if (number->isFloat) {
    const bool isTrueHalf = scalar == Scalar::Half && checker.options().hlsl.enables16BitTypes;
    const ConstantId value = checker.constants.floating(number->floating, isTrueHalf ? Scalar::Float16 : *scalar);
    return checker.literal(checker.plainNumbers.set(literal.token.name, value), literal.range);
  }
  if (number->overflows) {
    return checker.fail(diag::kHlslLiteralTooLarge, literal.range, spelling);
  }
  const ConstantId value =
      checker.constants.integer(static_cast<std::int64_t>(number->integer), widenToHold(*scalar, *number));
  return checker.literal(checker.plainNumbers.set(literal.token.name, value), literal.range);
}

}  // namespace

ExprId checkLiteral(Checker& checker, const syntax::Expr& literal) {
  if (literal.kind == syntax::ExprKind::Number) {
    return checkNumber(checker, literal);
  }
  if (literal.kind == syntax::ExprKind::String) {
    return checker.literal(checker.constants.string(literal.token.name), literal.range);
  }
  if (const std::string text = unescapeLiteral(checker.names[literal.token.name]); text.size() == 1) {
    return checker.literal(checker.constants.integer(static_cast<unsigned char>(text.front())), literal.range);
  }
  return checker.fail(diag::kHlslInvalidCharacter, literal.range);
}

}  // namespace shaderd::hlsl
