// The capabilities that a module's 8-, 16- and 64-bit types need, which the grammar does not state.
#pragma once

#include "spirv/module/module.h"

namespace shaderd::spirv {

/// A narrow type that is only loaded, stored and widened needs just the capabilities of the memory that holds it.
void requireNumericCapabilities(Module& module);

}  // namespace shaderd::spirv
