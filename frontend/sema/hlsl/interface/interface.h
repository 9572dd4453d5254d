// HLSL's interface with the host: attributes, semantics, registers and entry points.
#pragma once

#include "frontend/sema/checker.h"
#include "frontend/sema/hlsl/interface/attribute_table.h"
#include "frontend/sema/unit_context.h"

namespace shaderd::hlsl {

/// One declared name, with the parts of its syntax that concern the host.
struct Declared {
  Subject subject = Subject::Global;
  syntax::Identifier name;
  /// With its array dimensions. For a function, its result; nothing for a `Buffer` or a `Type`.
  TypeId type;
  List<syntax::Attribute> attributes;
  /// The bindings without a name, and `widthBinding`, are a bit-field's width and are passed over.
  List<syntax::Binding> bindings;
  const syntax::Binding* widthBinding = nullptr;
};

/// Checks the attributes, semantic, `register` and `packoffset` of a declaration, and adds what they say to
/// `qualifiers`, which already holds its keywords and its storage. It may change the storage (`vk::push_constant`) and
/// add flags (`vk::ext_reference`). Where it sets `Annotations::specializationId`, the caller makes the constant.
void applyInterface(Checker& checker, const Declared& declared, Qualifiers& qualifiers);

/// The rules that concern the members of a `cbuffer` or `tbuffer` together, such as overlapping `packoffset`s.
void checkBufferMembers(Checker& checker, TypeId block);

/// For every function that is not a template, once it is declared with its parameters. Checks its special
/// parameters, and notes what `checkUnit` needs in case it is an entry point.
void checkFunctionInterface(Checker& checker, const Decl& function, const syntax::Decl& source);

/// The rules on how a body uses mesh outputs, task payloads and inline SPIR-V's parameters. It is the current body.
void checkInterfaceUses(Checker& checker);

/// Implements `LanguageRules::checkStatementAttributes`.
AnnotationsId checkStatementAttributes(Checker& checker, const syntax::Stmt& statement);

/// Implements `LanguageRules::checkUnit`: finds the entry points, and checks recursion and stage restrictions.
void checkUnit(UnitContext& unit);

}  // namespace shaderd::hlsl
