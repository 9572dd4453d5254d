// Defines the rows of every table of diagnostics, and lists them.
#include <array>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/support/format.h"

namespace shaderd {

#pragma push_macro("SHADERD_DIAGNOSTIC")
namespace diag {
#undef SHADERD_DIAGNOSTIC
#define SHADERD_DIAGNOSTIC(name, code, severity, message) \
  extern const DiagnosticKind name = {code, Severity::severity, message};
#include "frontend/diagnostics/all_codes.def"
}  // namespace diag

std::span<const DiagnosticKind* const> allDiagnosticKinds() {
#undef SHADERD_DIAGNOSTIC
#define SHADERD_DIAGNOSTIC(name, code, severity, message) &diag::name,
  static constexpr auto kKinds = std::to_array<const DiagnosticKind*>({
#include "frontend/diagnostics/all_codes.def"
  });
  return kKinds;
}
#pragma pop_macro("SHADERD_DIAGNOSTIC")

std::string Message::text() const {
  return substitute(kind->message, arguments);
}

}  // namespace shaderd
