// Declares the rows of `syntax.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/syntax.def"
}  // namespace shaderd::diag
