// Runs the lowering of a built-in function on constants.
#pragma once

#include <span>

#include "frontend/builtins/overload.h"

namespace shaderd::builtins {

/// No id unless every step is arithmetic whose result is the same on any device.
ConstantId foldCall(const Program& program, const BuiltinOverload& overload, std::span<const ConstantId> arguments);

}  // namespace shaderd::builtins
