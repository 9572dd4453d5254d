// Declares the rows of `hlsl_interface.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/hlsl_interface.def"
}  // namespace shaderd::diag
