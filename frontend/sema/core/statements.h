// Checking statements.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd {

/// Checks a function's outermost block. Unless `opensScope`, its names join those of the scope that is open.
StmtId checkBlock(Checker& checker, const syntax::Stmt& block, bool opensScope);

}  // namespace shaderd
