// Unary, binary and conditional operators.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// As in C++, an assignment or a prefix increment yields the place that it wrote.
ExprId asPlace(Checker& checker, ExprId write);

ExprId checkUnary(Checker& checker, Operator operation, ExprId operand, const syntax::Expr& source);
ExprId checkBinary(Checker& checker, Operator operation, ExprId left, ExprId right, const syntax::Expr& source);
ExprId checkConditional(Checker& checker, ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source);

}  // namespace shaderd::hlsl
