// `__decltype` and `std::is_same`, with which shaders assert the types of expressions.
#pragma once

#include <span>
#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

inline constexpr std::string_view kIsSameTrait = "std::is_same";

/// The type of an expression that is never run, so that what it calls does not count as called.
TypeId unevaluatedType(Checker& checker, syntax::ExprId source);

/// A struct whose static member `value` tells whether two types are one.
TypeId instantiateIsSame(Checker& checker, std::span<const TypeArgument> arguments, SourceRange range);

}  // namespace shaderd::hlsl
