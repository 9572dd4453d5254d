// Enumerations, scoped or not.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Declares an enum with its enumerators, or finds the one that `enum Name` refers to.
TypeId checkEnum(Checker& checker, const syntax::Decl& source);

}  // namespace shaderd::hlsl
