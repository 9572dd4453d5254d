// What is particular to calls in GLSL: methods, subroutines, and the qualifiers of arguments.
#pragma once

#include "frontend/sema/core/calls.h"

namespace shaderd::glsl {

ExprId checkCall(Checker& checker, CallSite& call);

}  // namespace shaderd::glsl
