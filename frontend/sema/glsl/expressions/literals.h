// Numbers and strings.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

ExprId checkLiteral(Checker& checker, const syntax::Expr& literal);

}  // namespace shaderd::glsl
