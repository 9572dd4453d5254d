// Rules on how variables are named, read and written.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

void inspectExpression(Checker& checker, ExprId expression);
void inspectWrite(Checker& checker, ExprId place);
/// Reports what the current body reads and may not. Only then is it known which places are merely written.
void inspectReads(Checker& checker);

/// Adds a note at the declaration of the global variable or member that `place` is, if it is one.
void noteDeclaration(Checker& checker, Diagnostic& diagnostic, ExprId place);

// These look at a global variable or a member itself, not at what holds it.

Name nameOfPlace(Checker& checker, ExprId place);
Qualifiers qualifiersOfPart(Checker& checker, ExprId place);
/// Its SPIR-V `BuiltIn`, if any.
std::string_view builtInOf(Checker& checker, ExprId place);

}  // namespace shaderd::glsl
