// Telling the angle brackets of template arguments from comparisons, in code that may be half typed.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "server/ide/assist/cursor_context.h"

namespace shaderd::server {

/// The index of the `<` that the `>` or `>>` at `tokens[close]` would close.
std::optional<std::size_t> findOpeningAngle(const CursorContext& place, std::size_t close);

/// The indices of the commas that end arguments of the open parenthesis at `tokens[open]`.
std::vector<std::size_t> findArgumentCommas(const CursorContext& place, std::size_t open);

}  // namespace shaderd::server
