// Prototypes and definitions of functions.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

void checkFunction(Checker& checker, const syntax::Decl& source);
/// The rules that need the whole of a function's body. It sizes the local arrays that have no size yet.
void completeFunction(Checker& checker, const Decl& function);
/// The fewest elements that the constant indices so far leave an unsized local array.
std::uint32_t impliedLength(const Checker& checker, LocalId array);

}  // namespace shaderd::glsl
