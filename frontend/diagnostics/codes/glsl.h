// Declares the rows of `glsl.def`.
#pragma once

#include "frontend/diagnostics/diagnostic.h"

namespace shaderd::diag {
#include "frontend/diagnostics/codes/glsl.def"
}  // namespace shaderd::diag
