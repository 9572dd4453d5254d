// What only HLSL asks of a call of an intrinsic.
#pragma once

#include "frontend/sema/builtin_calls/rules.h"

namespace shaderd::hlsl {

std::span<const BuiltinRule> builtinRules();

/// A function may serve several entry points, so the stages of its calls are left to the rules of the unit.
void noteStagesOfCall(Checker& checker, const BuiltinOverload& overload, ExprId call);
void warnOfCallWithoutSpirv(Checker& checker, const BuiltinOverload& overload, ExprId call);

}  // namespace shaderd::hlsl
