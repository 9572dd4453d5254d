// Names that no source declares because the project's build defines them, as with `-DELEMENT_TYPE=float`.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/model/options.h"

namespace shaderd::conditions {

/// What all the shader files of a project show of a name.
struct NameCount {
  /// How many files spell the name in code, and do not declare it outside of all conditionals.
  std::size_t files = 0;
  /// Whether any declares it, under whatever condition.
  bool isDeclared = false;
  /// Whether a shader could get it by including a header, with no macro set.
  bool isOffered = false;
  /// Whether a program of the project, which may be what compiles the shaders, has it as a macro's name.
  bool isQuoted = false;

  bool operator==(const NameCount&) const = default;
};
using NameCensus = std::function<NameCount(std::string_view)>;

/// The name that a report finds no declaration for, without its namespace. Empty for any other report.
std::string_view missingNameOf(const Report& report);

bool isInCapitals(std::string_view name);
/// The words in capitals that the source of a program may hand to a compiler: `"NAME"`, `"NAME=1"` and `-DNAME`.
std::vector<std::string_view> findQuotedNames(std::string_view program);
/// Whether it is in capitals, no header offers it, and several files use it or a program quotes it. A typo is in one
/// file only.
bool isBuildName(std::string_view name, const NameCensus& census);

/// Replaces the errors about each of the build's names with one warning in each file. They include the macros that
/// `options` define as themselves, and, in a shader that has any, a name in capitals that is missing more than once.
void foldBuildNames(std::vector<Report>& reports, const Options& options, const NameCensus& census);
/// For such a warning: the name, with a value that fits where it stands.
std::optional<Define> guessDefineFor(const Report& report);

}  // namespace shaderd::conditions
