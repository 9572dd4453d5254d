// Tells the forms of declaration apart, and hands each to its own rules.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

void checkGlobalDeclaration(Checker& checker, const syntax::Decl& declaration);
void checkLocalDeclaration(Checker& checker, const syntax::Decl& declaration, StmtIds& statements);

}  // namespace shaderd::glsl
