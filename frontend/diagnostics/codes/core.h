// Declares the rows of `core.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/core.def"
}  // namespace shaderd::diag
