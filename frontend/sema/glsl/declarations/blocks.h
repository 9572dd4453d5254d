// Interface blocks.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

void declareBlock(Checker& checker, const syntax::Decl& source);
/// A block inside a heap block: a member that holds a reference to it, or its descriptor.
Entity readInlineBlock(Checker& checker, const syntax::Decl& source);
/// Points the item's diagnostics from `firstDiagnostic` on at the head of a block, which may be many lines above.
void noteBlock(Checker& checker, const Entity& block, std::size_t firstDiagnostic);
/// Whether a block of that name has been declared in any interface.
bool isBlockName(Checker& checker, Name name);

}  // namespace shaderd::glsl
