// Which operators a struct may overload.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Checks that an operator function may be declared, as a member or not. Other names pass.
void checkOperatorName(Checker& checker, const syntax::Decl& source, bool isMethod);

}  // namespace shaderd::hlsl
