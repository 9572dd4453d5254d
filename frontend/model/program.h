// The checked form of a unit, as features and the generator see it.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include <unordered_set>
#include <utility>
#include "frontend/model/constant.h"
#include "frontend/model/item.h"
#include "frontend/model/options.h"
#include "frontend/model/type.h"

namespace shaderd {

/// The interned values of a unit.
struct Tables {
  /// Mutable for the reason that types are: interning changes nothing that a reader has seen.
  mutable NameTable names;
  TypeTable types;
  ConstantTable constants;
  mutable Interner<AnnotationsId, Annotations> annotations;

  /// Empty ones for no id.
  const Annotations& annotationsOf(AnnotationsId id) const;
  const Annotations& annotationsOf(const Qualifiers& qualifiers) const { return annotationsOf(qualifiers.annotations); }
  const Attribute* findAttribute(AnnotationsId id, std::string_view name) const;
};

struct EntryPoint {
  /// Its definition.
  DeclId function;
  Stage stage = Stage::Any;
};

/// What whole-unit rules work out from the items' declarations and facts.
struct Linkage {
  /// Differs each time the rules run, for any unit.
  std::uint64_t revision = 0;
  /// From a function's first declaration to its definition, and from a variable's first to its last.
  std::unordered_map<DeclId, DeclId> definitions;
  /// By the first declaration of a variable or field whose outermost dimension is unsized.
  std::unordered_map<DeclId, std::uint32_t> implicitLengths;
  std::vector<EntryPoint> entryPoints;
  /// The attributes that an effect's passes give their functions, by each function's first declaration.
  std::unordered_map<DeclId, AnnotationsId> passAttributes;
  /// Execution modes that follow from the unit as a whole, besides those of its items.
  std::vector<SpirvAnnotation> moduleAnnotations;
  /// By transform feedback buffer, wherever they are stated.
  std::map<int, std::uint32_t> feedbackStrides;
  /// Set by a pragma, which covers the built-in outputs too.
  bool areOutputsInvariant = false;
  /// The definitions that the host removes: see `LanguageFeature::DropsUncalled`.
  std::unordered_set<DeclId> droppedFunctions;

  struct Finding {
    const Item* item;
    Diagnostic diagnostic;
  };
  std::vector<Finding> findings;
};

struct Program : Tables {
  struct DeclarationSlot {
    /// Null while no item declares it.
    const Decl* declaration = nullptr;
    /// Null for a built-in.
    const Item* item = nullptr;
  };

  Options options;
  /// The GLSL version in force.
  GlslVersion version;
  std::shared_ptr<const SourceFile> root;
  /// Holds the language's own declarations, the `-D` macros and `Options::preamble`. It is in no file system.
  std::shared_ptr<const SourceFile> preamble;

  SpanTracker spans;
  /// In the order of the preprocessed text.
  std::vector<std::unique_ptr<Item>> items;
  IdVector<DeclId, DeclarationSlot> declarations;
  Linkage linkage;

  const Decl& operator[](DeclId id) const { return *declarations[id].declaration; }
  const Item* itemOf(DeclId id) const { return declarations[id].item; }

  /// The declaration that has a function's body, or that has the last word on a variable; else `id` itself.
  const Decl& definitionOf(DeclId id) const;
  /// Zero if nothing sizes it: it is then a run-time array where those are allowed, and has one element elsewhere.
  std::uint32_t implicitLength(DeclId variableOrField) const;
  /// The block that a buffer reference points to.
  TypeId pointee(TypeId reference) const { return definitionOf(types[reference].declaration).relatedType; }

  /// The item that the ranges of a declaration, and of its body, are relative to. Null for a built-in.
  const Item* sourceOf(const Decl& declaration) const;
  /// No file for a built-in.
  Location locateName(DeclId id) const;
  /// The item that a site lies in, which is null for a built-in, and its range there.
  std::pair<const Item*, SourceRange> resolve(const Item& holder, const Site& site) const;
  Location locate(const Item& holder, const Site& site) const;
  /// Puts a diagnostic of `holder` into words.
  Report report(const Item& holder, const Diagnostic& diagnostic) const;

  struct Position {
    const Item* item = nullptr;
    std::uint32_t offset = 0;
  };
  /// Where a position lies, in the first inclusion of its file. No item if the unit does not read it.
  Position positionAt(const SourceFile& file, std::uint32_t offset) const;
};

}  // namespace shaderd
