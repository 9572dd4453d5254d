// The types and qualifiers that the inputs and outputs of each stage can have.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// For a variable or a member of a block.
void checkVarying(Checker& checker, Entity& varying);
void checkPatchQualifier(Checker& checker, const WrittenQualifiers& written);
/// `invariant` may be null.
void checkInvariant(Checker& checker, const WrittenKeyword* invariant, Storage storage);

}  // namespace shaderd::glsl
