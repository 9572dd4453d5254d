// GLSL's own statements, and its further rules on the common ones.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

std::optional<StmtKind> keywordStatement(Checker& checker, Name word, SourceRange range);
void inspectStatement(Checker& checker, StmtId statement, const syntax::Stmt& source);

}  // namespace shaderd::glsl
