// The interface of a program whose entry points take parameters with semantics, and whose globals have registers.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Sets `Context::interface` and `Context::resourceVariables` to objects that the context owns.
void installHlslInterface(Context& context);

}  // namespace shaderd::spirv
