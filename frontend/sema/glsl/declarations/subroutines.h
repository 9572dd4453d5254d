// Subroutine types, the functions that belong to them, and calls through subroutine uniforms.
#pragma once

#include "frontend/sema/core/calls.h"

namespace shaderd::glsl {

/// `subroutine vec4 Name(...);`
void declareSubroutineType(Checker& checker, Decl signature);
/// `subroutine(Name, ...) vec4 function(...)`
void checkSubroutine(Checker& checker, const Decl& function, const syntax::Qualifier& qualifier);
/// If the call is through a subroutine uniform, makes it one of its type's signature and returns true.
bool redirectSubroutineCall(Checker& checker, CallSite& call);

}  // namespace shaderd::glsl
