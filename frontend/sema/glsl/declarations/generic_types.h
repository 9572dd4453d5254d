// The built-in types that take arguments: long vectors, cooperative types and tensors.
#pragma once

#include "frontend/sema/checker.h"
#include "frontend/sema/glsl/tables/type_names.h"

namespace shaderd::glsl {

/// Reports arguments that do not fit, and then gives the error type.
TypeId instantiate(Checker& checker, const BuiltinType& generic, std::span<const TypeArgument> arguments,
                   const syntax::Identifier& name);
/// No id if the arguments do not fit.
TypeId instantiateQuietly(Checker& checker, const BuiltinType& generic, std::span<const TypeArgument> arguments);

}  // namespace shaderd::glsl
