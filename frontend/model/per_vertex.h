// The arrays that some stages have around their inputs or outputs, with an element for each vertex.
#pragma once

#include "frontend/model/program.h"

namespace shaderd {

bool isArrayedPerVertex(Stage stage, bool isInput, bool isPatch);

/// A variable's type without such an array.
TypeId typeOfOneVertex(const Program& program, const Decl& variable);

}  // namespace shaderd
