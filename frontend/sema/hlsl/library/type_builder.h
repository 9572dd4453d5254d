// Makes a type from a row of the table and its template arguments, and checks those.
#pragma once

#include <optional>
#include <span>

#include "frontend/sema/checker.h"
#include "frontend/sema/hlsl/library/type_table.h"

namespace shaderd::hlsl {

/// Wrong arguments give the error type, and are reported if there is a `range`.
TypeId buildLibraryType(Checker& checker, const TypeRow& row, std::span<const TypeArgument> arguments,
                        std::optional<SourceRange> range);

}  // namespace shaderd::hlsl
