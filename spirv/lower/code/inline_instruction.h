// Functions that the shader declares to be one SPIR-V instruction.
#pragma once

#include <span>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

bool isInlineInstruction(const Context& context, const Decl& function);
/// `arguments` are as for `callFunction`.
Value emitInlineInstruction(Context& context, const Decl& function, std::span<const Place> arguments);

}  // namespace shaderd::spirv
