// The values that a counted loop's counter takes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

struct Passes {
  LocalId counter;
  std::int64_t stride = 0;
  std::vector<std::int64_t> values;
};

/// For a loop like `for (int i = 0; i < 4; ++i)`, whose counter only the step writes. It must have a test and a step.
std::optional<Passes> passesOf(const Context& context, const Stmt& loop);

}  // namespace shaderd::spirv
