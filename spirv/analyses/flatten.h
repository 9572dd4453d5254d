// Puts a function into the form that the analyses of whole shaders read.
#pragma once

#include "spirv/passes/passes.h"

namespace shaderd::spirv {

/// Inlines the calls, as far as `room` lasts, and turns variables into values. Each copy of a function is then
/// judged with its own arguments. Dead code stays, and no branch becomes a select.
Function flatten(Module& module, const Function& root, bool isEntryPoint, const CallGraph& calls,
                 const InliningPolicy& bodyOf, std::size_t& room);

}  // namespace shaderd::spirv
