// Declares the rows of `hlsl.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/hlsl.def"
}  // namespace shaderd::diag
