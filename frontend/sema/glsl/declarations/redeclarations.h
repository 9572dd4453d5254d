// Declarations that add to an earlier one: sizes, qualifiers, and the built-in variables and blocks.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

// Each of these returns false, and reports nothing, if the declaration is not of its kind.

bool resizeGlobalArray(Checker& checker, const Entity& variable, ExprId initializer);
bool resizeLocalArray(Checker& checker, const Entity& variable);
bool redeclareBuiltinVariable(Checker& checker, Entity& variable, syntax::ExprId initializer);
bool redeclareBuiltinBlock(Checker& checker, Entity& block, const syntax::Decl& source);
/// `layout(constant_id = N) gl_MaxImageUnits;`
bool specializeBuiltinConstant(Checker& checker, const syntax::Decl& source);

/// `invariant name;` or `precise name;`
void requalify(Checker& checker, const WrittenQualifiers& written, const syntax::Declarator& declarator);

/// Declares `changed`, a copy of a declaration, as the latest word on it.
Decl& redeclare(Checker& checker, Decl changed, const syntax::Identifier& name, SourceRange range);

}  // namespace shaderd::glsl
