// Structs, and the lists of members that they share with blocks.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

TypeId declareStruct(Checker& checker, const syntax::Decl& source);

/// The members of a struct or, if `block` is set, of a block with those qualifiers.
std::vector<Entity> readMembers(Checker& checker, const syntax::Decl& source, const WrittenQualifiers* block);
/// Declares the members of the type `holder`, and returns that type. They are known without qualification if `owner`,
/// the variable of an anonymous block, is set.
TypeId declareMembers(Checker& checker, const Decl& holder, std::span<const Entity> members, bool isBlock,
                      DeclId owner = {});

}  // namespace shaderd::glsl
