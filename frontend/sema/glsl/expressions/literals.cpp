#include "frontend/sema/glsl/expressions/literals.h"

#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/lex/number.h"
#include "frontend/model/language_features.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/letter_case.h"

namespace shaderd::glsl {
namespace {

struct LiteralSuffix {
  /// In lower case.
  std::string_view text;
  Scalar scalar;
  Availability availability;
};

constexpr LiteralSuffix kIntegerSuffixes[] = {
    {"", Scalar::Int},
    {"u", Scalar::Uint, feature::kIntegers},
    {"l", Scalar::Int64, feature::kInt64},
    {"ul", Scalar::Uint64, feature::kInt64},
    {"s", Scalar::Int16, feature::kInt16},
    {"us", Scalar::Uint16, feature::kInt16},
};

constexpr LiteralSuffix kFloatSuffixes[] = {
    {"", Scalar::Float},
    {"f", Scalar::Float, feature::kGlsl120},
    {"lf", Scalar::Double,
     since(400, 0,
           "GL_ARB_gpu_shader_fp64 GL_ARB_vertex_attrib_64bit GL_EXT_shader_explicit_arithmetic_types "
           "GL_EXT_shader_explicit_arithmetic_types_float64 GL_NV_gpu_shader5")},
    {"hf", Scalar::Float16, feature::kFloat16},
};

const LiteralSuffix* findSuffix(const NumberParts& number) {
  using Suffixes = std::span<const LiteralSuffix>;
  for (const LiteralSuffix& suffix : number.isFloat ? Suffixes(kFloatSuffixes) : Suffixes(kIntegerSuffixes)) {
    if (equalsIgnoringCase(number.suffix, suffix.text)) {
      return &suffix;
    }
  }
  return nullptr;
}

ExprId checkNumber(Checker& checker, const syntax::Expr& literal) {
  const Name spelling = literal.token.name;
  const std::optional<NumberParts> number =
      splitNumber(checker.names[spelling], checker.options().features.has(LanguageFeature::WholeFloats));
  const LiteralSuffix* suffix = number ? findSuffix(*number) : nullptr;
  if (suffix == nullptr || number->base == 2) {
    return checker.fail(diag::kInvalidNumber, literal.range, spelling);
  }
  if (!suffix->text.empty() && !checker.has(suffix->availability)) {
    checker.require(suffix->availability, literal.range, "the suffix '" + std::string(number->suffix) + "'");
  }
  // A signed literal may set its sign bit.
  const unsigned width = widthOf(suffix->scalar);
  const bool isTooLarge = !number->isFloat && (number->overflows || (width < 64 && number->integer >> width != 0));
  if (isTooLarge) {
    checker.report(diag::kGlslLiteralTooLarge, literal.range, spelling, width);
  }
  const ConstantId value = number->isFloat
                               ? checker.constants.floating(number->floating, suffix->scalar)
                               : checker.constants.integer(static_cast<std::int64_t>(number->integer), suffix->scalar);
  // Whether a suffix is allowed depends on the version and the extensions.
  if (suffix->text.empty() && !isTooLarge) {
    checker.plainNumbers.set(spelling, value);
  }
  return checker.literal(value, literal.range);
}

}  // namespace

ExprId checkLiteral(Checker& checker, const syntax::Expr& literal) {
  if (literal.kind == syntax::ExprKind::Number) {
    return checkNumber(checker, literal);
  }
  if (literal.kind == syntax::ExprKind::Character) {
    return checker.fail(diag::kGlslForeignSyntax, literal.range, "character literals");
  }
  if (!checker.require(extension("GL_EXT_debug_printf GL_EXT_spirv_intrinsics GL_EXT_abort"), literal.range,
                       "a string")) {
    return checker.errorAt(literal.range);
  }
  return checker.literal(checker.constants.string(literal.token.name), literal.range);
}

}  // namespace shaderd::glsl
