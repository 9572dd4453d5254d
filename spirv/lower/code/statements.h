// Statements of the current body.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Emits nothing where no block is open, since nothing can reach it.
void lowerStatement(Context& context, StmtId id);

/// The place of a local of the current body. It is made here if its declaration did not make it.
const Place& localPlace(Context& context, LocalId local);
/// Notes that a local was given a value that is not uniform, so that indexing with it is not either.
void noteNonUniformLocal(Context& context, LocalId local);

}  // namespace shaderd::spirv
