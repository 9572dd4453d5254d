// Declares the rows of `tools.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/tools.def"
}  // namespace shaderd::diag
