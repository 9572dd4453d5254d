// What only GLSL asks of a call of a built-in function.
#pragma once

#include "frontend/sema/builtin_calls/rules.h"

namespace shaderd::glsl {

std::span<const BuiltinRule> builtinRules();

/// A row may fix the result's precision. Failing that, a texel has its image's.
void setResultPrecision(Checker& checker, const BuiltinOverload& overload, ExprId call);

}  // namespace shaderd::glsl
