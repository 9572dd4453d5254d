// Makes similar modules similar in their bytes, so that they compress well together.
#pragma once

#include <optional>

#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// Removes the functions, types and constants that nothing uses, and derives each id from what it stands for. Nothing
/// if the module has instructions whose ids cannot be told from their literals.
std::optional<Binary> remap(const Binary& binary);

}  // namespace shaderd::spirv
