// Tells the kinds of declaration apart, and checks the small ones: aliases, namespaces, `using` and assertions.
#pragma once

#include <optional>
#include <vector>

#include "frontend/sema/checker.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {

void checkGlobal(Checker& checker, const syntax::Decl& source);
void checkLocal(Checker& checker, const syntax::Decl& source, StmtIds& statements);

/// Checks any declaration but one of variables or a function, which mean the same in every scope.
void checkOtherDeclaration(Checker& checker, const syntax::Decl& source);

/// The function, type or namespace that what is declared here belongs to.
DeclId currentParent(const Checker& checker);
/// The same for a name that may be qualified. Nothing if its qualifier is wrong, which is reported.
std::optional<DeclId> parentFor(Checker& checker, const syntax::Path& path);
/// The declarations of a name in the innermost scope alone.
DeclIds declaredHere(Checker& checker, Name name);
/// Declares, and brings the name into scope if there is one. As in C++, a struct may share its name with a variable.
Decl& declareNamed(Checker& checker, Decl declaration);

/// Drops the reports on a declaration with a syntax error, until the end of the C++ scope.
inline ScopedValue<bool> quietIfMalformed(Checker& checker, const syntax::Decl& source) {
  return {checker.builder.isQuiet, checker.builder.isQuiet || source.isMalformed};
}

}  // namespace shaderd::hlsl
