// Binds the variables of a row to the arguments of a call.
#pragma once

#include <vector>

#include "frontend/builtins/functions.h"
#include "frontend/builtins/rows/row.h"

namespace shaderd::builtins {

/// The concrete signatures of `row` that the call might mean. Whether its arguments convert is for the checker to say.
std::vector<BuiltinOverload> match(const Program& program, const Row& row, const BuiltinQuery& query,
                                   BuiltinHost& host);

/// Whether `row` is a method of `object`, or, for no object, a free function.
bool belongsTo(const Program& program, const Row& row, TypeId object);

}  // namespace shaderd::builtins
