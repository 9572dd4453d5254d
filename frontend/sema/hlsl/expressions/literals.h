// Numbers, strings and characters.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

ExprId checkLiteral(Checker& checker, const syntax::Expr& literal);

}  // namespace shaderd::hlsl
