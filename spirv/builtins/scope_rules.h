// The scopes and memory semantics of atomics and barriers: what they need of a module, and which ones a target has.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// `operands` are those of the instruction after its result.
void requireForScopes(Context& context, const Entry& instruction, Operands operands);

}  // namespace shaderd::spirv
