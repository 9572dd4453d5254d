// Resources and data that a shader reads from the descriptor heaps, in place of bindings.
#pragma once

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Whether the variable is a `descriptor_heap` array, or a `resourceheap` or `samplerheap` block.
bool isInDescriptorHeap(const Program& program, const Decl& variable);
Place declareHeapVariable(Context& context, const Decl& variable);

}  // namespace shaderd::spirv
