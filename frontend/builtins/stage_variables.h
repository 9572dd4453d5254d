// The variables that built-in functions use without naming them.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/model/program.h"

namespace shaderd {

/// `kind` is "rayPayload", "callableData" or "hitObjectAttributes". No id if none has the location.
DeclId findRayVariable(const Program& program, std::string_view kind, std::int64_t location);

/// No id if the shader declares none.
DeclId findTaskPayload(const Program& program);

}  // namespace shaderd
