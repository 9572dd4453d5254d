// How control leaves statements.
#pragma once

#include "frontend/model/program.h"

namespace shaderd {

/// Whether control can reach the end of a statement.
bool canFallThrough(const Program& program, const Body& body, StmtId statement);

}  // namespace shaderd
