// The fields, bit-fields and static members of a struct.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Declares them in the current scope, and appends those that are not static to `owner`.
void checkFields(Checker& checker, const syntax::Decl& source, Type& owner);

/// Gives the static members whose type is the struct itself that type, now that it is whole.
void completeStaticMembers(Checker& checker, const Decl& owner);

}  // namespace shaderd::hlsl
