// Structs, classes and interfaces.
#pragma once

#include <vector>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Declares a struct with its members, or finds the one that `struct Name` refers to.
TypeId checkStruct(Checker& checker, const syntax::Decl& source);

/// Checks the members of `source` as those of `declaration`, and gives that its type. If it is an `Instance`, the
/// bodies of its methods wait until they are called.
void defineStruct(Checker& checker, Decl& declaration, const syntax::Decl& source, std::vector<TypeArgument> arguments);

/// Whether what is declared in this scope is a member.
inline bool isStructScope(const Decl& scope) {
  return scope.kind == DeclKind::Type || scope.kind == DeclKind::TypeTemplate;
}

}  // namespace shaderd::hlsl
