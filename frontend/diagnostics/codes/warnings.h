// Declares the rows of `warnings.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/warnings.def"
}  // namespace shaderd::diag
