// What a module says about itself once its functions are written: entry points, modes and the memory model.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

void addModuleHeader(Context& context);

}  // namespace shaderd::spirv
