// Global, static and local variables.
#pragma once

#include <vector>

#include "frontend/sema/hlsl/declarations/keywords.h"

namespace shaderd::hlsl {

void checkGlobalVariables(Checker& checker, const syntax::Decl& source);
/// One global or static member. `type` is that of the specifiers with the declarator's dimensions. Returns no id if
/// nothing was declared.
DeclId checkGlobalVariable(Checker& checker, const syntax::Decl& source, const syntax::Declarator& declarator,
                           TypeId type, Qualifiers qualifiers, ExprId value = {});

/// Appends a `Declare` statement for each variable.
void checkLocalVariables(Checker& checker, const syntax::Decl& source, StmtIds& statements);

/// For a variable that the host sets.
void warnOfUnportableResources(Checker& checker, TypeId id, SourceRange range, bool isInBuffer);

/// The type of something that holds a value of its own, or the error type if it cannot, which is reported.
TypeId checkStorable(Checker& checker, TypeId type, const syntax::Identifier& name);
/// Checks the initializer, if any, of a variable that the host sets, and warns that it has no effect.
TypeId checkIgnoredInitializer(Checker& checker, const syntax::Declarator& declarator, TypeId type);

/// Reports a uniform whose type no constant buffer can hold.
void checkHostCanSet(Checker& checker, TypeId type, const Qualifiers& qualifiers, const syntax::Identifier& name);

}  // namespace shaderd::hlsl
