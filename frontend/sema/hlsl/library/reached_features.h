// Intrinsics that the target lacks. They are errors only where an entry point reaches them, since one header often
// serves several shader models.
#pragma once

#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Notes that the current function calls `name`, which `needs` something: "Shader Model 6.5".
void requireWhenReached(Checker& checker, std::string_view name, std::string_view needs, SourceRange range);
/// Reports those that the entry points reach.
void checkReachedFeatures(UnitContext& unit);

}  // namespace shaderd::hlsl
