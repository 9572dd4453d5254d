// The handles by which the parts of the model refer to each other.
#pragma once

#include "frontend/support/id.h"

namespace shaderd {

// Interned for the life of a unit: equal ids mean equal values.
using TypeId = Id<struct TypeTag>;
using ConstantId = Id<struct ConstantTag>;
using AnnotationsId = Id<struct AnnotationsTag>;

/// A declaration outside any function's locals. It keeps its id when its item is rebuilt.
using DeclId = Id<struct DeclTag>;

// Indices into one `Body`.
using ExprId = Id<struct ExprTag>;
using StmtId = Id<struct StmtTag>;
using LocalId = Id<struct LocalTag>;

}  // namespace shaderd
