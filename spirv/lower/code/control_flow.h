// Structured control flow: selections, and jumps out of any number of open constructs.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Writes `if (condition) then(); else otherwise();`, where `otherwise` may be empty.
void emitIf(Context& context, SpvId condition, const std::function<void()>& then,
            const std::function<void()>& otherwise = {}, SelectionControl control = SelectionControl::None);
/// Writes a loop that gives `body` each `uint` below `count`.
void emitCountedLoop(Context& context, SpvId count, const std::function<void(Value index)>& body);

/// The value of a condition that is a constant, where `Activation::foldsBranches` has the other branch left out.
std::optional<bool> foldedCondition(const Context& context, const Value& condition);

/// Writes a loop's header, opens the block after it, and returns the loop's index in `Context::constructs`.
std::size_t openLoop(Context& context, LoopControl control = LoopControl::None, Operands parameters = {});
/// Ends the body of the innermost loop and opens its continue block. Returns whether anything reaches that.
bool beginContinue(Context& context);
/// Opens a `Region`, and returns its index in `Context::constructs`.
std::size_t openRegion(Context& context);
/// Closes the innermost construct and goes on at its merge block.
void closeConstruct(Context& context);
/// Jumps to the end of an open construct.
void leaveConstruct(Context& context, std::size_t index);

}  // namespace shaderd::spirv
