// What the files of HLSL's rules share. The `LanguageRules` themselves come from `makeHlslRules`.
#pragma once

#include <string_view>

#include "frontend/sema/checker.h"
#include "frontend/sema/hlsl/library/library.h"

namespace shaderd::hlsl {

Library& libraryOf(Checker& checker);

/// Whether the language version is at least this one.
inline bool hasYear(const Checker& checker, int year) {
  return checker.options().hlsl.year >= year;
}
/// The same, with a report if it is not. `subject` starts the message.
bool requireYear(Checker& checker, int year, SourceRange range, std::string_view subject);

}  // namespace shaderd::hlsl
