// What an entry point uses, through every function that it calls.
#pragma once

#include <vector>

#include "spirv/module/module.h"

namespace shaderd::spirv {

/// The global variables that `function` and its callees name, in the order of their ids.
std::vector<SpvId> findUsedVariables(const Module& module, SpvId function);

}  // namespace shaderd::spirv
