// Functions, methods and their parameters.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// A function outside a struct's braces, with its body if it has one.
void checkFunction(Checker& checker, const syntax::Decl& source);

/// The same without its body. Null if it cannot be declared. `source` has a declarator.
Decl* declareFromSource(Checker& checker, const syntax::Decl& source);

/// The declaration of a function of the current scope, not yet declared. `source` has a declarator.
Decl checkSignature(Checker& checker, const syntax::Decl& source);

}  // namespace shaderd::hlsl
