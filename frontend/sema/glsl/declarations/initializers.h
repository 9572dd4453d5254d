// Initializers: expressions, lists and `{}`.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

/// The initializer as a value of `type`, with the sizes that `type` leaves out taken from it.
ExprId checkInitializer(Checker& checker, syntax::ExprId source, TypeId type);
bool isNullInitializer(Checker& checker, syntax::ExprId source);

}  // namespace shaderd::glsl
