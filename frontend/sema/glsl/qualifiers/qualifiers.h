// Reading a declaration's qualifiers, with the rules that do not depend on its type.
#pragma once

#include "frontend/sema/checker.h"
#include "frontend/sema/glsl/tables/layout_qualifiers.h"
#include "frontend/support/small_vector.h"

namespace shaderd::glsl {

enum class Position : std::uint8_t { Global, Local, Parameter, Result, StructMember, BlockMember };

struct WrittenKeyword {
  const Keyword* keyword;
  const syntax::Qualifier* source;

  SourceRange range() const { return source->keyword.range; }
};

struct LayoutEntry {
  const LayoutQualifier* row;
  SourceRange range;
  int value = 0;
  /// The value as an expression, which for `heap_offset` need not be a constant.
  ExprId expression;
};

/// Only what passed the rules is kept.
struct WrittenQualifiers {
  Interface interface = Interface::Plain;
  Placement placement = Placement::Variable;
  QualifierFlags flags;
  Storage storage = Storage::None;
  Precision precision = Precision::None;
  Annotations annotations;
  /// A member has its block's.
  const Keyword* storageKeyword = nullptr;
  SmallVector<WrittenKeyword, 2> keywords;
  SmallVector<LayoutEntry, 3> layout;
  /// An entry was left out, so one that is missing may be no news.
  bool hasRefusedLayout = false;

  bool has(Qualifier qualifier) const { return flags.has(qualifier); }
  bool isVarying() const { return interface == Interface::Input || interface == Interface::Output; }
  bool isStoredAs(std::string_view word) const { return storageKeyword != nullptr && storageKeyword->word == word; }

  // The last of its kind, or null.
  const WrittenKeyword* find(KeywordKind kind) const;
  const WrittenKeyword* find(Qualifier flag) const;
  const WrittenKeyword* find(std::string_view word) const;
  const LayoutEntry* find(LayoutRole role) const;
};

/// A variable, member or parameter on its way to being declared.
struct Entity {
  syntax::Identifier name;
  SourceRange range;
  TypeId type;
  WrittenQualifiers qualifiers;
};

/// `block` holds the qualifiers of a member's block.
WrittenQualifiers readQualifiers(Checker& checker, const syntax::Type& type, Position position,
                                 Placement placement = Placement::Variable, const WrittenQualifiers* block = nullptr);
/// The form that declarations keep.
Qualifiers seal(Checker& checker, const WrittenQualifiers& written);

/// For messages: "an input block", "a parameter", "a declaration of defaults for uniforms".
std::string describeSite(Interface interface, Placement placement);
/// Reports the keyword, if there is one, as having no place on `site`.
void refuse(Checker& checker, const WrittenKeyword* written, std::string_view site);
void refuse(Checker& checker, const LayoutEntry* entry, std::string_view site);
/// Reports memory qualifiers on a type that is not backed by memory.
void checkMemoryQualifiers(Checker& checker, const Entity& entity);

}  // namespace shaderd::glsl
