// Turns the rows of the tables of built-in variables and constants into declarations and values.
#pragma once

#include "frontend/sema/checker.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {

/// No id if the language has nothing of that name. One that is not available here is reported.
ExprId findBuiltinValue(Checker& checker, Name name, SourceRange range);

/// The row of a name that is available here, or else the one that comes closest. Null if there is none.
const BuiltinVariable* chooseBuiltinVariable(Checker& checker, std::string_view name);
/// The declaration that a row stands for. It has no id yet.
Decl describeBuiltinVariable(Checker& checker, const BuiltinVariable& row);
/// The field that a row stands for in a block with this storage.
Field describeBuiltinMember(Checker& checker, const BuiltinVariable& row, Storage storage);

/// Reports a member of a built-in block that is not available here.
void requireBuiltinMember(Checker& checker, const Type& block, const Field& member, SourceRange range);
/// Reports a length beyond the limit of the built-in array `name`, if it is one.
void checkBuiltinArrayLength(Checker& checker, Name name, std::int64_t length, SourceRange range);

}  // namespace shaderd::glsl
