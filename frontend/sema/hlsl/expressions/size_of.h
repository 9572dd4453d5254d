// The `sizeof` operator, which measures a type as a structured buffer would hold it under Direct3D.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

ExprId checkSizeOf(Checker& checker, const syntax::Expr& source);

}  // namespace shaderd::hlsl
