// A pass over a template with its parameters unknown, which resolves the names in it and finds the plainest errors.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// It makes no instance and leaves nothing to generate.
void checkFirstPhase(Checker& checker, Decl& holder);

/// Whether the check reported an error, which instances need not repeat.
bool isKnownFaulty(Checker& checker, const Decl& holder);
bool isInFirstPhase(Checker& checker);

}  // namespace shaderd::hlsl
