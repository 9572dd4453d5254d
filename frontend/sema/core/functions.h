// Declaring functions and checking their bodies.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd {

/// Declares a function in `function.parent`, or in the block scope inside another function. Links it to an earlier
/// declaration with the same parameter types, and reports a second definition or another result or direction.
/// A function with a body must have the `Definition` flag.
Decl& declareFunction(Checker& checker, Decl function);

/// Checks `source.body` as the body of `function`, whose parameters are `source.members`, and attaches it. It runs in a
/// new context with the function's parent as its scope. Local names that are in sight, such as a template's parameters,
/// stay in sight. Defaults that are not constants become the parameters' initializers.
void checkFunctionBody(Checker& checker, Decl& function, const syntax::Decl& source);

/// Among the declarations in the function's own scope with the same parameter types: one with the same outputs, then a
/// definition, then the latest. Null if there is none.
const Decl* findEarlierFunction(Checker& checker, const Decl& function);

bool haveSameParameterTypes(const Decl& first, const Decl& second);
/// Whether the same parameters are `out` or `inout`, by which HLSL tells overloads apart.
bool haveSameOutputs(const Decl& first, const Decl& second);
/// Whether a parameter stands for the caller's variable itself, as a `groupshared` one does.
bool isSharedReference(const Parameter& parameter);

}  // namespace shaderd
