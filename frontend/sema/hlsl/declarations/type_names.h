// From the syntax of a type to the type.
#pragma once

#include "frontend/sema/hlsl/declarations/keywords.h"

namespace shaderd::hlsl {

/// The type and keywords of a declaration. A struct or enum that is defined there is declared.
Specifiers resolveSpecifiers(Checker& checker, syntax::TypeId source, Subject subject);
/// Wraps a type in a declarator's dimensions.
TypeId applyDeclarator(Checker& checker, TypeId type, const syntax::Declarator& declarator);

/// See `LanguageRules::classifyBuiltinName`.
syntax::NameKind classifyBuiltinName(Checker& checker, Name name);
/// See `LanguageRules::resolveType`.
TypeId resolveType(Checker& checker, const syntax::Type& source);
/// See `LanguageRules::findType`.
TypeId findType(Checker& checker, const syntax::Path& path);

/// Whether something can have this type. If not, reports it at the name.
bool requireComplete(Checker& checker, TypeId type, const syntax::Identifier& name);

}  // namespace shaderd::hlsl
