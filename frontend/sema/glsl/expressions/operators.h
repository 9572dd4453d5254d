// Unary, binary and conditional operators, and assignment.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

ExprId checkUnary(Checker& checker, Operator operation, ExprId operand, const syntax::Expr& source);
ExprId checkBinary(Checker& checker, Operator operation, ExprId left, ExprId right, const syntax::Expr& source);
ExprId checkConditional(Checker& checker, ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source);
ExprId checkAssignment(Checker& checker, ExprId target, ExprId value, const syntax::Expr& source);

}  // namespace shaderd::glsl
