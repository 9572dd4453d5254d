// Follows the contents of variables that were not set, leaf by leaf and path by path, to where they take effect.
//
// Copying such a leaf is no fault, and neither is computing with it: a struct may be passed around half filled, and a
// vector may have a component that nothing uses. It takes effect when it reaches an output, memory, a branch or another
// side effect, on a path that can be taken. The fault then lies with the last read of the variable before any
// arithmetic.
//
// What a loop sets on any path counts as set after it, since few loops of a shader run no times.
#pragma once

#include <set>
#include <vector>

#include "spirv/ir/function.h"

namespace shaderd::spirv {

struct UnsetUse {
  /// The marks of the variable and of the read.
  SpvId variable;
  SpvId read;
  /// The parts of the variable that are concerned.
  std::set<Word> leaves;
  /// Whether they are unset on every path to the read.
  bool isCertain = false;
  /// Whether they are unset only if a selector has none of the values that the code lists for it.
  bool needsUnlistedValue = false;
  /// A construct of which some paths set them; none if that is not known.
  SpvId branch;
  SpvId effect;
};

/// The first for each variable. The function has the marks of `markUnsetVariables`, and has been flattened.
std::vector<UnsetUse> traceUnsetValues(Module& module, const Function& function);

}  // namespace shaderd::spirv
