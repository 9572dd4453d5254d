// The bindings and offsets of atomic counters.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

void checkCounterBinding(Checker& checker, const WrittenQualifiers& written);
/// Gives a counter the next offset of its binding if it states none, and reports one that is taken.
void placeCounter(Checker& checker, Entity& counter);

}  // namespace shaderd::glsl
