// Checking expressions, and the pieces from which the languages' rules build them.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd {

ExprId checkExpression(Checker& checker, syntax::ExprId source);

// Names and members.

ExprId useLocal(Checker& checker, LocalId id, SourceRange range);
/// A local of the function around a local struct, in one of its methods. Only a constant can be used so.
ExprId useEnclosingLocal(Checker& checker, Body& enclosing, LocalId id, SourceRange range);
/// A use of a variable, block member, enumerator or, inside a method, a field.
ExprId useDeclaration(Checker& checker, const Decl& declaration, SourceRange range);
/// The object of the current method, or no id outside one.
ExprId useThis(Checker& checker, SourceRange range);
ExprId buildField(Checker& checker, ExprId object, std::uint32_t index, SourceRange range);
/// A field by name, inherited ones included, or no id.
ExprId findField(Checker& checker, ExprId object, const syntax::Identifier& name, SourceRange range);
/// What `LanguageRules::checkMember` does by default.
ExprId checkPlainMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range);
/// `member` is reached through `object` but does not need it, as a static one does not. Gives an expression that first
/// evaluates the object, if that may have side effects.
ExprId withEffectsOf(Checker& checker, ExprId object, ExprId member, SourceRange range);
/// The part of an object that is its base class `base`, at any depth; no id if that is none of its bases.
ExprId findBase(Checker& checker, ExprId object, TypeId base);
ExprId buildSwizzle(Checker& checker, ExprId object, Swizzle swizzle, SourceRange range);
/// An `Index` that yields `element`. Checks a constant index against the base's `count`, and notes what it shows of an
/// unsized array's length. The index is already a scalar integer.
ExprId buildIndex(Checker& checker, ExprId base, ExprId index, TypeId element, SourceRange range);
/// The variable or field whose `Program::implicitLength` sizes this array, if there is one.
DeclId arrayDeclarationOf(Checker& checker, ExprId array);

// Places.

/// The qualifiers of a place's variable, with the flags of the fields on the way added.
Qualifiers qualifiersOf(Checker& checker, ExprId place);
/// Reports why a place cannot be written, or else marks it as written. `isOverwrite` means that it is not read first.
bool checkWritable(Checker& checker, ExprId place, bool isOverwrite);
/// What `LanguageRules::checkAssignment` does by default.
ExprId checkPlainAssignment(Checker& checker, ExprId target, ExprId value, const syntax::Expr& source);

// Conversions.

/// A `Convert`, unchecked; `value` itself if it has that type.
ExprId buildConversion(Checker& checker, ExprId value, TypeId to);
bool isConvertible(Checker& checker, TypeId from, TypeId to);
/// Converts implicitly, or reports that it cannot. `purpose` completes the message: "initialization", "the return
/// value".
ExprId coerce(Checker& checker, ExprId value, TypeId to, std::string_view purpose);

// Constants.

/// Reports a value that is not a constant scalar integer, or is a specialization constant. `subject` starts the
/// message.
std::optional<std::int64_t> integerConstant(Checker& checker, ExprId value, std::string_view subject);
/// Whether a constant is one that the shader declares with an id, and not an expression of such constants.
bool isDeclaredSpecialization(const Checker& checker, ConstantId constant);
/// Wraps `element` in dimensions, the outermost first. Sizes may be specialization constants; `[]` gives an unsized
/// array.
TypeId applyDimensions(Checker& checker, TypeId element, List<syntax::Dimension> dimensions);

}  // namespace shaderd
