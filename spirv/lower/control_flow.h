// Structured control flow: selections, and jumps out of any number of open constructs.
#pragma once

#include <cstddef>
#include <functional>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Writes `if (condition) then(); else otherwise();`, where `otherwise` may be empty.
void emitIf(Context& context, SpvId condition, const std::function<void()>& then,
            const std::function<void()>& otherwise = {}, SelectionControl control = SelectionControl::None);
/// Writes a loop that gives `body` each `uint` below `count`.
void emitCountedLoop(Context& context, SpvId count, const std::function<void(Value index)>& body);

/// Opens a `Region`, and returns its index in `Context::constructs`.
std::size_t openRegion(Context& context);
/// Closes the innermost construct and goes on at its merge block.
void closeConstruct(Context& context);
/// Jumps to the end of an open construct.
void leaveConstruct(Context& context, std::size_t index);

}  // namespace shaderd::spirv
