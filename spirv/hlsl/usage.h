// What an entry point's code does, where that must be known before the code is lowered.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// The definitions of a function and of all that it calls, the function's own first.
std::vector<const Decl*> reachableFunctions(const Program& program, DeclId function);

/// Whether the expression calls the intrinsic of that name.
bool isCallOf(const Body& body, const Expr& expression, std::string_view intrinsic);
bool reachesCallOf(const Program& program, DeclId function, std::string_view intrinsic);

}  // namespace shaderd::spirv
