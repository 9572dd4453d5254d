// Warnings about code that is valid but suspect. Each speaks only where it is sure, so that good code stays quiet.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd {

/// For the function whose body has just been checked without errors.
void warnAboutFunction(Checker& checker, const Decl& function, SourceRange closingBrace);

/// For a global variable that has just been declared.
void warnAboutBinding(Checker& checker, const Decl& variable);

}  // namespace shaderd
