// Operators on single constant components.
#pragma once

#include "frontend/model/constant.h"

namespace shaderd {

/// `scalar` is the operand's type.
Component applyUnary(Operator operation, Component operand, Scalar scalar);

/// `scalar` is the left operand's type. What the languages leave undefined, such as dividing by zero, gets some value.
Component applyBinary(Operator operation, Component left, Component right, Scalar scalar);

}  // namespace shaderd
