// Members, subscripts, and the methods that operators stand for.
#pragma once

#include <string_view>

#include "frontend/sema/core/calls.h"

namespace shaderd::hlsl {

ExprId checkMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range);
ExprId checkIndex(Checker& checker, ExprId base, ExprId index, SourceRange range);

/// Calls the object's method for the operator `spelling`, with `argument` if there is one. No id if it has none.
ExprId callOperator(Checker& checker, std::string_view spelling, ExprId object, ExprId argument,
                    SourceRange operatorRange, SourceRange range);

/// Points a call of a struct at its `operator()`, and a call on a constant buffer at the method of its contents.
void redirectToMethod(Checker& checker, CallSite& call);

}  // namespace shaderd::hlsl
