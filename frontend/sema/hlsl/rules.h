// What the files of HLSL's rules share. The `LanguageRules` themselves come from `makeHlslRules`.
#pragma once

#include <string_view>

#include "frontend/sema/checker.h"
#include "frontend/sema/hlsl/library/library.h"

namespace shaderd::hlsl {

/// One per unit. Nothing in it that an edit can change outlives an item.
struct SharedState {
  Library library;
  /// A key of state that is read for nearly every name.
  Environment::Key usedBuiltinNamespaces;
  /// Is bound in a block scope that uses one of those namespaces.
  Name builtinNamespacesInBlock;
  NameMemo<bool> reservedWords;
  /// See `checkFirstPhase`.
  bool isInFirstPhase = false;
};

SharedState& sharedStateOf(Checker& checker);

inline Library& libraryOf(Checker& checker) {
  return sharedStateOf(checker).library;
}

/// Whether the language version is at least this one.
inline bool hasYear(const Checker& checker, int year) {
  return checker.options().hlsl.year >= year;
}
/// The same, with a report if it is not. `subject` starts the message.
bool requireYear(Checker& checker, int year, SourceRange range, std::string_view subject);

}  // namespace shaderd::hlsl
