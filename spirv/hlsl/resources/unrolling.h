// Unrolling of loops whose counter makes a sampling offset, or under `[unroll]` chooses among separate resources.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Writes the loop's body once per pass, with the counter as a constant, if the loop asks for that, needs it, and
/// counts between constants. Returns whether it did.
bool unrollForResources(Context& context, const Stmt& loop);

}  // namespace shaderd::spirv
