// What SPIR-V asks of an entry point as a whole, where the languages ask less.
#pragma once

#include "spirv/lower/context.h"
#include "spirv/module/reachability.h"

namespace shaderd::spirv {

/// Reports what would make the module invalid. The entry points and their modes must be in the module.
/// `reached` has an element for each of `Context::entryPoints`.
void checkEntryPoints(Context& context, std::span<const Reached> reached);

}  // namespace shaderd::spirv
