// Statements of the current body.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Emits nothing where no block is open, since nothing can reach it.
void lowerStatement(Context& context, StmtId statement);

}  // namespace shaderd::spirv
