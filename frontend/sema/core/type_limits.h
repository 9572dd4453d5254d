// The limits on a struct or an array, which keep every walk through its parts short.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd {

/// Reports a struct that nests too deeply or has too many parts, and returns whether it is within the limits.
bool checkTypeLimits(Checker& checker, TypeId type, SourceRange range);
/// Reports a type that holds too many values without any scalar, and returns whether it is within the limit.
bool checkEmptyParts(Checker& checker, TypeId type, SourceRange range);

}  // namespace shaderd
