// Functions, methods and their parameters.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// A function outside a struct's braces, with its body if it has one.
void checkFunction(Checker& checker, const syntax::Decl& source);

/// The declaration of a function of the current scope, not yet declared. `source` has a declarator.
Decl checkSignature(Checker& checker, const syntax::Decl& source);
bool haveSameParameterTypes(const Decl& first, const Decl& second);

/// Checks that an operator function may be declared, as a member or not. Other names pass.
void checkOperatorName(Checker& checker, const syntax::Decl& source, bool isMethod);

/// Reports a function with a result whose end can be reached.
void checkReturns(Checker& checker, const Decl& function, SourceRange closingBrace);

}  // namespace shaderd::hlsl
