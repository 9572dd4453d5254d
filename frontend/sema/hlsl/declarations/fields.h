// The fields, bit-fields and static members of a struct.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Declares them in the current scope, and appends those that are not static to `owner`.
void checkFields(Checker& checker, const syntax::Decl& source, Type& owner);

}  // namespace shaderd::hlsl
