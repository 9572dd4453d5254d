// Validation by the current SPIRV-Tools that `./dev` installs. The linked one refuses some sound modules.
#pragma once

#include <string>

#include "frontend/model/options.h"
#include "spirv/module/binary.h"

namespace shaderd::fuzz {

/// False where that library is not installed.
bool canValidate();

/// The first error in a module that was compiled with `options`. Empty if there is none, or no validator.
std::string findValidationError(const spirv::Binary& binary, const Options& options);

}  // namespace shaderd::fuzz
