// Initializers and constructors. Both flatten what they are given, and need exactly as many components as they fill.
#pragma once

#include <span>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Checks an expression or a list in braces. Where `type` is an unsized array, the result has its length.
ExprId checkInitializer(Checker& checker, syntax::ExprId source, TypeId type);

/// `type(arguments)`
ExprId checkConstructor(Checker& checker, TypeId type, std::span<const ExprId> arguments, SourceRange range);

}  // namespace shaderd::hlsl
