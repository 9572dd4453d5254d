// The keywords `typename` and `template`, which DXC wants before names that depend on a template's parameters.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// For a template whose first-phase check has just run. Its instances do without the keywords.
void warnOfUnmarkedDependentNames(Checker& checker, const Decl& holder);

}  // namespace shaderd::hlsl
