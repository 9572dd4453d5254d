// The rules of one entry point, which are checked with the unit as a whole.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/sema/hlsl/interface/signature.h"
#include "frontend/sema/unit_context.h"

namespace shaderd::hlsl {

/// Facts mark the places in a function's head that its declaration does not record. An attribute's text is its name in
/// lower case; this is that of a parameter.
inline constexpr std::string_view kParameterMark = "parameter";

/// Null if there is no such mark. A parameter's `value` is its number.
const UnitContext::PlacedFact* findMark(const UnitContext& unit, const Decl& function, std::string_view text,
                                        std::int64_t value = 0);

/// Reports at a parameter; or at the function's name, for `SignaturePort::kResult`.
template <typename... Arguments>
void reportAtParameter(UnitContext& unit, const DiagnosticKind& kind, const Decl& function, std::uint32_t parameter,
                       const Arguments&... arguments) {
  if (const UnitContext::PlacedFact* mark = findMark(unit, function, kParameterMark, parameter)) {
    unit.report(kind, *mark, arguments...);
  } else {
    unit.report(kind, function.id, arguments...);
  }
}

/// Semantics, interpolation and locations.
void checkSignature(UnitContext& unit, const EntryPoint& entryPoint, const Signature& signature);
/// The attributes and the special parameters that the stage needs.
void checkStage(UnitContext& unit, const EntryPoint& entryPoint);

}  // namespace shaderd::hlsl
