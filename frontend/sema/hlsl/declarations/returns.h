// Functions that fail to return a value.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Reports a function with a result whose end can be reached.
void checkReturns(Checker& checker, const Decl& function, SourceRange closingBrace);

}  // namespace shaderd::hlsl
