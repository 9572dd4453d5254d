// Resources that lie in a descriptor heap, and so have no set or binding.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

bool isDescriptorInHeap(const WrittenQualifiers& written);
void checkHeapQualifiers(Checker& checker, const Entity& resource);
void checkHeapMember(Checker& checker, const Entity& heap, const Entity& member);

bool isInHeap(Checker& checker, const Qualifiers& variable);
/// `heap_offset` need not be a constant, so it becomes the variable's initializer.
void attachHeapOffset(Checker& checker, const WrittenQualifiers& written, Decl& variable);

}  // namespace shaderd::glsl
