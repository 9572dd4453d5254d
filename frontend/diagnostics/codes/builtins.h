// Declares the rows of `builtins.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/builtins.def"
}  // namespace shaderd::diag
