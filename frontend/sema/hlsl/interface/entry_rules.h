// The rules of one entry point, which are checked with the unit as a whole.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/hlsl/interface/signature.h"
#include "frontend/sema/unit_context.h"

namespace shaderd::hlsl {

/// Facts mark the places in a function's head that its declaration does not record. An attribute's text is its name in
/// lower case; this is that of a parameter.
inline constexpr std::string_view kParameterMark = "parameter";

/// Null if there is no such mark. A parameter's `value` is its number, and that of its attributes one more.
const UnitContext::PlacedFact* findMark(const UnitContext& unit, const Decl& function, std::string_view text,
                                        std::int64_t value = 0);

/// Reports at a parameter; or at the function's name, for `SignaturePort::kResult`.
template <typename... Arguments>
Diagnostic& reportAtParameter(UnitContext& unit, const DiagnosticKind& kind, const Decl& function,
                              std::uint32_t parameter, const Arguments&... arguments) {
  if (const UnitContext::PlacedFact* mark = findMark(unit, function, kParameterMark, parameter)) {
    return unit.report(kind, *mark, arguments...);
  }
  return unit.report(kind, function.id, arguments...);
}

/// Reports at an attribute, by its name in lower case; or at the function's name if it has no such attribute.
template <typename... Arguments>
void reportAtAttribute(UnitContext& unit, const DiagnosticKind& kind, const Decl& function, std::string_view attribute,
                       const Arguments&... arguments) {
  if (const UnitContext::PlacedFact* mark = findMark(unit, function, attribute)) {
    unit.report(kind, *mark, arguments...)
        .note(diag::kDeclaredHere, Site::nameOf(function.id), unit.program.names[function.name]);
  } else {
    unit.report(kind, function.id, arguments...);
  }
}

/// The same for an attribute of a parameter.
template <typename... Arguments>
void reportAtParameterAttribute(UnitContext& unit, const DiagnosticKind& kind, const Decl& function,
                                std::uint32_t parameter, std::string_view attribute, const Arguments&... arguments) {
  const UnitContext::PlacedFact* mark = findMark(unit, function, attribute, parameter + 1);
  mark != nullptr ? unit.report(kind, *mark, arguments...)
                  : reportAtParameter(unit, kind, function, parameter, arguments...);
}

/// Whether a function that is called has only prototypes.
bool lacksDefinition(const Program& program, DeclId callee);

/// Semantics, interpolation and locations.
void checkSignature(UnitContext& unit, const EntryPoint& entryPoint, const Signature& signature);
/// The attributes and the special parameters that the stage needs.
void checkStage(UnitContext& unit, const EntryPoint& entryPoint);
/// Reports the attributes of nodes on a function that is none, whether or not it is an entry point here.
void checkNodeAttributes(UnitContext& unit, const Decl& function);
/// What a work graph asks of a compute shader that is a node, and denies one that is not.
void checkNode(UnitContext& unit, const Decl& function);

}  // namespace shaderd::hlsl
