#include "frontend/sema/glsl/portability/glslang.h"

#include <algorithm>
#include <string>

#include "frontend/builtins/overload.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/lex/characters.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {
namespace {

struct GlslangLimit {
  LayoutRole role;
  int largest;
};

constexpr GlslangLimit kGlslangLimits[] = {
    {LayoutRole::Set, 62},
    {LayoutRole::Binding, 65534},
    {LayoutRole::Location, 4094},
};

/// The functions of GLSL 1.10 have the kind of their sampler in their names: `texture2DLod`, `shadow1D`.
bool namesSamplerKind(std::string_view name) {
  return (removePrefix(name, "texture") || removePrefix(name, "shadow")) && !name.empty() &&
         (isDigit(name.front()) || name.starts_with("Cube"));
}

void warnOfDroppedFormats(Checker& checker, ExprId call) {
  const Decl& function = checker.declaration(checker[call].declaration());
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    if (checker.types[checker.types.innermost(parameter.type)].object != ObjectKind::StorageImage ||
        parameter.qualifiers.has(Qualifier::WriteOnly) || checker.annotationsOf(parameter.qualifiers).imageFormat) {
      continue;
    }
    const ExprId argument = checker.body().operand(call, index);
    if (checker.annotationsOf(qualifiersOf(checker, argument)).imageFormat) {
      warnOfGlslang(checker, checker.rangeOf(argument),
                    "an image with a format as the argument for a parameter that is not 'writeonly'");
    }
  }
}

}  // namespace

void warnOfGlslang(Checker& checker, SourceRange range, std::string_view construct) {
  if (checker.options().targetsSpirv()) {
    checker.report(diag::kGlslangRefuses, range, construct);
  }
}

void warnOfGlslangUnless(Checker& checker, const Availability& availability, SourceRange range,
                         std::string_view construct) {
  if (!checker.options().targetsSpirv() || checker.has(availability)) {
    return;
  }
  const std::string version =
      checker.version().isEs() ? std::to_string(availability.es) + " es" : std::to_string(availability.desktop);
  checker.report(diag::kGlslangNeedsVersion, range, construct, version).fix(Fix::Kind::SetVersion, version);
}

void warnOfGlslangLayout(Checker& checker, const WrittenQualifiers& written, const LayoutEntry& entry) {
  const LayoutQualifier& row = *entry.row;
  if (row.role == LayoutRole::Binding) {
    warnOfGlslangUnless(checker, since(420, 310, "GL_ARB_shading_language_420pack"), entry.range, "'binding'");
  } else if (row.role == LayoutRole::Location) {
    warnOfGlslangUnless(checker, row.availability, entry.range, "'location'");
  } else if (written.interface == Interface::Parameter || written.interface == Interface::StructMember) {
    warnOfGlslang(checker, entry.range, "a layout qualifier on " + describeSite(written.interface, written.placement));
  }
  const auto limit = std::ranges::find(kGlslangLimits, row.role, &GlslangLimit::role);
  if (limit != std::end(kGlslangLimits) && entry.value > limit->largest) {
    warnOfGlslang(checker, entry.range, "a '" + std::string(row.name) + "' above " + std::to_string(limit->largest));
  }
}

void warnOfGlslangCall(Checker& checker, ExprId call) {
  const Expr expression = checker[call];
  if (!checker.options().targetsSpirv() || expression.isError()) {
    return;
  }
  if (expression.kind == ExprKind::Call) {
    warnOfDroppedFormats(checker, call);
  } else if (expression.kind == ExprKind::BuiltinCall) {
    const BuiltinOverload& overload = *checker.body().builtinCalls[expression.detail].overload;
    if (namesSamplerKind(overload.name) && overload.isAvailable(checker)) {
      warnOfGlslang(checker, expression.range, "'" + std::string(overload.name) + "' when it makes SPIR-V");
    } else if (overload.name == "imageAtomicStore" &&
               qualifiersOf(checker, checker.body().operand(call)).has(Qualifier::WriteOnly)) {
      warnOfGlslang(checker, expression.range, "'imageAtomicStore' on a 'writeonly' image");
    }
  }
}

void warnOfGlslangIndex(Checker& checker, const Type& array, ExprId index) {
  // glslang does not work out the default of an expression of specialization constants.
  if (isDeclaredSpecialization(checker, array.specializedCount) &&
      checker.constants.integerValue(checker[index].constant) >= array.count) {
    warnOfGlslang(checker, checker.rangeOf(index),
                  "an index beyond the array's default size of " + std::to_string(array.count));
  }
}

}  // namespace shaderd::glsl
