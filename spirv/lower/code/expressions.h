// Expressions of the current body.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Sets the origin and marks relaxed precision.
Value lowerValue(Context& context, ExprId id);
/// Any expression will do: one that denotes no memory gives a place that can only be read.
Place lowerPlace(Context& context, ExprId id);
/// For an expression whose value is not used.
void lowerForEffect(Context& context, ExprId id);

/// Decorates `id` as `RelaxedPrecision` if the type or the precision calls for it.
void markPrecision(Context& context, SpvId id, TypeId type, Precision precision);
bool isRelaxed(const Context& context, TypeId id, Precision precision);

// Defined in spirv/builtins. The origin is already set, and the operands are not yet lowered.

Value lowerBuiltinCall(Context& context, const Expr& call);
/// For a call with the `Place` flag.
Place lowerBuiltinPlace(Context& context, const Expr& call);

}  // namespace shaderd::spirv
