// What SPIR-V asks of an entry point as a whole, where the languages ask less.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Reports what would make the module invalid. The entry points and their modes must be in the module.
/// `usedVariables` has a list for each of `Context::entryPoints`.
void checkEntryPoints(Context& context, std::span<const std::vector<SpvId>> usedVariables);

}  // namespace shaderd::spirv
