// Variables, pointers into them, loads and stores.
#pragma once

#include <string>

#include "spirv/run/translate/translation.h"

namespace shaderd::spirv::run {

/// What a variable's first value is to a trace.
enum class Start : std::uint8_t { Initializer, Argument, Placeholder };

/// A variable that each invocation has for itself. Without a value it holds zeros, and counts as not written.
Pointer addCellVariable(Translation& translation, SpvId type, const std::string& name, const Registers* value,
                        Start start = Start::Initializer);

Pointer pointerToBinding(Translation& translation, const BoundResource& binding);
/// For an access chain, or an `OpImageTexelPointer`.
Pointer translatePointer(Translation& translation, const Current& inst);

Registers loadFrom(Translation& translation, const Pointer& pointer);
void storeTo(Translation& translation, const Pointer& pointer, const Registers& value);

/// The steps of an access to a buffer: its number and the varying offset, then `rest`.
Registers bufferOperands(Translation& translation, const Pointer& pointer, const Registers& rest = {});

Translated translateAtomic(Translation& translation, const Current& inst);

}  // namespace shaderd::spirv::run
