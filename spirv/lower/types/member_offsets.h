// The least that SPIR-V asks of the offsets in a buffer, under any layout.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Reports members that overlap, are misaligned for their scalars, or lie beyond what an offset can express.
void checkMemberOffsets(Context& context, TypeId structure, Layout layout);

}  // namespace shaderd::spirv
