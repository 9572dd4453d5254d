// From the syntax of a type to the type.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// Declares the struct that it defines, if any. Its qualifiers are not looked at, but for `spirv_type`.
TypeId resolveType(Checker& checker, const syntax::Type& type);
TypeId findType(Checker& checker, const syntax::Path& path);
TypeId findBuiltinType(Checker& checker, std::string_view name, std::span<const TypeArgument> arguments);
/// Whether the syntax has a type, and not only qualifiers.
bool hasTypeSpecifier(Checker& checker, const syntax::Type& type);

/// What one declarator declares, given what the declarators share. Its precision is resolved.
Entity makeEntity(Checker& checker, const WrittenQualifiers& qualifiers, TypeId base,
                  const syntax::Declarator& declarator);
/// Reports a dimension without a size; the outermost only if `includesOutermost`. `subject` starts the message.
bool requireSizes(Checker& checker, const Entity& entity, bool includesOutermost, std::string_view subject);
/// Reports `void`, and makes the entity's type an error then.
void refuseVoid(Checker& checker, Entity& entity, std::string_view subject);

}  // namespace shaderd::glsl
