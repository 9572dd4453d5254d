// The operators, on values of any shape.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// As `ExprKind::Unary` and `ExprKind::Binary`; `type` is the result's. Integer and `bool` constants fold.
Value applyUnary(Context& context, Operator operation, const Value& operand);
Value applyBinary(Context& context, Operator operation, const Value& left, const Value& right, TypeId type);
/// A scalar condition chooses between values of any type; any other chooses by component.
Value select(Context& context, const Value& condition, const Value& ifTrue, const Value& ifFalse);

}  // namespace shaderd::spirv
