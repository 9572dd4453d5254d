// The lengths of GLSL's unsized arrays, which follow from how the whole unit uses them.
#pragma once

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// `id`, the type of `declaration`, with its implicit length if it is an unsized array.
TypeId withImplicitLength(const Program& program, TypeId id, DeclId declaration, bool mayStayUnsized);

/// The block with a length for each array but the one that may end a buffer.
TypeId sizedBlock(const Program& program, TypeId id, Storage storage);

}  // namespace shaderd::spirv
