// Structs that are named before they are whole, and the declarations that must follow once they are.
#pragma once

#include <vector>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// The type that a struct has until it is defined.
TypeId incompleteStruct(const Checker& checker, const Decl& declaration, std::vector<TypeArgument> arguments);
/// An incomplete struct, or an array of one, as it has been defined since; any other type as it is.
TypeId completeType(Checker& checker, TypeId type);

/// Makes `definition` what `completeType` gives for it and for its first declaration.
void beginDefinition(Checker& checker, const Decl& definition);
bool hasDefinition(Checker& checker, DeclId declaration);
/// Whether the type is a struct whose closing brace is yet to come, or an array of one.
bool isBeingDefined(Checker& checker, TypeId type);

/// Files a function with each incomplete struct in its signature, for `finishDefinition`.
void awaitDefinitions(Checker& checker, Decl& function);
/// Gives the struct's whole type to the static members and the functions that were declared with it before.
void finishDefinition(Checker& checker, const Decl& definition);

}  // namespace shaderd::hlsl
