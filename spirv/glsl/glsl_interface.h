// The interface of a program whose inputs, outputs and resources are global variables with layout qualifiers.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Sets `Context::interface` and `Context::resourceVariables` to objects that the context owns.
void installGlslInterface(Context& context);

}  // namespace shaderd::spirv
