// Explicit conversions.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// `(type)value`
ExprId checkCast(Checker& checker, const syntax::Expr& source);
/// Casts a checked value, or reports that it cannot.
ExprId castTo(Checker& checker, ExprId value, TypeId type, SourceRange range);

/// Whether a scalar, enum, string or object can stand for another where a whole is flattened.
bool isLeafConvertible(Checker& checker, TypeId from, TypeId to);
/// Whether all that a type flattens to is numbers.
bool holdsOnlyNumbers(const TypeTable& types, TypeId type);

}  // namespace shaderd::hlsl
