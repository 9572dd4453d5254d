// Built-in inputs, some of which GLSL gives another type than SPIR-V does.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// `type` is the variable's, with its length.
Place declareBuiltInInput(Context& context, const Decl& variable, BuiltIn builtIn, TypeId type);

}  // namespace shaderd::spirv
