// Declares the rows of `spirv.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/spirv.def"
}  // namespace shaderd::diag
