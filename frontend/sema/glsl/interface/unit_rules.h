// GLSL's rules about a unit as a whole.
#pragma once

#include "frontend/sema/unit_context.h"

namespace shaderd::glsl {

/// Finds `main`, settles the lengths of unsized arrays, and checks what no single item can.
void checkUnit(UnitContext& unit);

}  // namespace shaderd::glsl
