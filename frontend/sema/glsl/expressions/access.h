// Members, swizzles, subscripts and lengths.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

ExprId checkMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range);
ExprId checkIndex(Checker& checker, ExprId base, ExprId index, SourceRange range);
/// `object.length()`, or `length64()` if `result` is `Int64`.
ExprId checkLength(Checker& checker, ExprId object, Scalar result, SourceRange range);

}  // namespace shaderd::glsl
