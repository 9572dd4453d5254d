// How a place crosses into a callee: what is static about it selects the callee's copy, and the rest is passed.
#pragma once

#include <functional>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Turns the place of an image or sampler into one pointer, so that one copy of a function serves all of a type.
Place prepareArgument(Context& context, const Place& place);

/// Gives `place` with `pass(id)` for each id that is passed at run time, and adds all else about it to `shape`.
/// A caller collects its arguments in this way, and the callee then makes its parameters from the same place.
Place mapPassedIds(Context& context, Place place, ExactKey& shape, const std::function<SpvId(SpvId)>& pass);

}  // namespace shaderd::spirv
