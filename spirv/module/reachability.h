// What an entry point uses, through every function that it calls.
#pragma once

#include <vector>

#include "spirv/module/module.h"

namespace shaderd::spirv {

struct Reached {
  /// The global variables that the functions name, in the order of their ids.
  std::vector<SpvId> variables;
  std::vector<const Function*> functions;
};

/// Of `function` and its callees.
Reached findReached(const Module& module, SpvId function);

}  // namespace shaderd::spirv
