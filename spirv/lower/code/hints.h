// The attributes of statements and functions, as SPIR-V's control masks.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

SelectionControl selectionControlOf(const Context& context, AnnotationsId annotations);
/// Appends the numbers that the mask's bits take to `parameters`.
LoopControl loopControlOf(const Context& context, AnnotationsId annotations, OperandList& parameters);
FunctionControl functionControlOf(const Context& context, AnnotationsId annotations);

}  // namespace shaderd::spirv
