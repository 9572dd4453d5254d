// What HLSL does to a call before the core chooses an overload.
#pragma once

#include <string_view>

#include "frontend/sema/core/calls.h"

namespace shaderd::hlsl {

/// Points a call of a struct at its `operator()` and one on a constant buffer at the method of its contents, passes a
/// derived object's base to an `out` parameter, looks in the arguments' namespaces, and orders templates.
void prepareCall(Checker& checker, CallSite& call);
/// Computes an intrinsic on floating-point literals in 64 bits, if it takes `double`s, and leaves its result a literal.
void keepLiteralResult(Checker& checker, const CallSite& site, ExprId call);
/// Records how a call of a built-in template, such as `Load<T>`, stores a matrix.
void noteMatrixOrder(Checker& checker, const CallSite& site, ExprId call);
/// Keeps the side effects of the object that a static method is called on.
ExprId keepObjectOfStaticCall(Checker& checker, const CallSite& site, ExprId call);

/// Reports an incomplete result, a heap as an argument, and a vector that is given for a scalar `out` parameter, which
/// would have to spread on its way back.
void checkResolvedCall(Checker& checker, ExprId call);

/// Calls the object's method for the operator `spelling`, with `argument` if there is one. No id if it has none.
ExprId callOperator(Checker& checker, std::string_view spelling, ExprId object, ExprId argument,
                    SourceRange operatorRange, SourceRange range);

}  // namespace shaderd::hlsl
