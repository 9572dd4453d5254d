// The rule of the unit that each location in a ray-tracing call is some variable's.
#pragma once

#include "frontend/sema/unit_context.h"

namespace shaderd {

void checkRayLocations(UnitContext& unit);

}  // namespace shaderd
