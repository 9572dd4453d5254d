// Namespaces and `using`.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Finds the namespace in the current scope, or else declares it.
DeclId declareNamespace(Checker& checker, const syntax::Decl& source);
void closeNamespace(Checker& checker, const syntax::Decl& source);
void checkNamespacesAreClosed(Checker& checker, SourceRange endOfFile);

/// `using namespace path;` or `using path;`
void checkUsing(Checker& checker, const syntax::Decl& source);

/// The full name of what the language provides as `name` in a namespace that is in use; else `name` itself.
Name qualifyBuiltinName(Checker& checker, Name name);
/// See `LanguageRules::findBuiltinValue`. It looks in those namespaces too.
ExprId findBuiltinValue(Checker& checker, Name name, SourceRange range);

}  // namespace shaderd::hlsl
