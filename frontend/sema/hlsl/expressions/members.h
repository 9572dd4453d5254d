// Members, matrix swizzles and subscripts.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

ExprId checkMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range);
ExprId checkIndex(Checker& checker, ExprId base, ExprId index, SourceRange range);

}  // namespace shaderd::hlsl
