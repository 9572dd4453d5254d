// Constant evaluation of the typed tree.
#pragma once

#include <span>

#include "frontend/model/program.h"

namespace shaderd {

/// The value of an expression whose operands have these values, or none if it is not of a kind that can be folded.
/// If an operand is a specialization constant so is the result, where SPIR-V can express the operation.
ConstantId fold(const Tables& tables, const Expr& expression, std::span<const ConstantId> operands);

}  // namespace shaderd
