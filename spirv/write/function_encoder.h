// Turns a function's constructs into SPIR-V's blocks, and its instructions into words.
#pragma once

#include <vector>

#include "spirv/ir/function.h"
#include "spirv/write/result_ids.h"
#include "spirv/write/source_locator.h"

namespace shaderd::spirv {

struct EncodedFunction {
  Code names;
  Code decorations;
  Code code;
  /// The symbols that the code names although the IR does not, such as the function's type.
  std::vector<SpvId> addedSymbols;
};

/// The function must be legal, with no exit that SPIR-V cannot express: see `flattenExits`. `locator` may be
/// null.
EncodedFunction encodeFunction(Module& module, const Function& function, ResultIds& ids, SourceLocator* locator,
                               bool keepsOrigins);

}  // namespace shaderd::spirv
