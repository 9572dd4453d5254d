// `cbuffer` and `tbuffer`.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Declares a nameless variable of a block type, whose members are known without qualification. Resources, statics,
/// types and functions that are written inside it are ordinary globals.
void checkBuffer(Checker& checker, const syntax::Decl& source);

}  // namespace shaderd::hlsl
