// Global and local variables.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

void declareGlobalVariable(Checker& checker, Entity variable, syntax::ExprId initializer);
/// No id if it only gives an earlier array its size.
LocalId declareLocalVariable(Checker& checker, Entity variable, syntax::ExprId initializer);
/// Brings a name into the global scope, where it must not be that of a block either.
void bindGlobal(Checker& checker, const Decl& declaration);

}  // namespace shaderd::glsl
