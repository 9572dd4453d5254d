// The `[[...]]` hints on statements and functions.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

AnnotationsId checkStatementAttributes(Checker& checker, const syntax::Stmt& statement);
void checkFunctionAttributes(Checker& checker, const syntax::Decl& function, Annotations& annotations);

}  // namespace shaderd::glsl
