// Declares the rows of `hlsl_library.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/hlsl_library.def"
}  // namespace shaderd::diag
