// Constructors, and the casts that stand for them.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

ExprId checkConstructor(Checker& checker, TypeId type, std::span<const ExprId> arguments, SourceRange range);
/// A cast; any other expression that the core leaves to the language is refused.
ExprId checkCast(Checker& checker, const syntax::Expr& source);

/// `declared` with the sizes that it leaves out taken from `actual`, as far as both are arrays.
TypeId adoptSizes(const TypeTable& types, TypeId declared, TypeId actual);

}  // namespace shaderd::glsl
