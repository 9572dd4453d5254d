// Rules that concern a unit as a whole. They see declarations and facts, never function bodies.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd {

class LanguageRules;

class UnitContext {
 public:
  struct PlacedFact {
    const Fact* fact;
    const Item* item;
  };

  /// Fills in `Linkage::definitions` and `Linkage::implicitLengths`.
  explicit UnitContext(Program& checked);

  const Program& program;
  Linkage& linkage;

  /// In source order.
  std::span<const Decl* const> declarations() const { return declarations_; }
  std::span<const PlacedFact> facts() const { return facts_; }
  /// The facts inside a function, by its first declaration; with no id, those outside all functions.
  std::span<const PlacedFact> factsIn(DeclId function) const;
  /// The first declarations of a function and of all that it calls, at any depth.
  std::vector<DeclId> reachableFrom(DeclId function) const { return reachableFrom({&function, 1}); }
  std::vector<DeclId> reachableFrom(std::span<const DeclId> functions) const;

  /// The arguments are strings. The result is valid until the next report.
  template <typename... Arguments>
  Diagnostic& report(const DiagnosticKind& kind, const PlacedFact& at, const Arguments&... arguments) {
    return add(at.item, {&kind, at.fact->site, {std::string(arguments)...}});
  }
  /// Reports at a declaration's name.
  template <typename... Arguments>
  Diagnostic& report(const DiagnosticKind& kind, DeclId at, const Arguments&... arguments) {
    return add(program.itemOf(at), {&kind, Site::nameOf(at), {std::string(arguments)...}});
  }

 private:
  void groupFacts();
  Diagnostic& add(const Item* item, Message message);

  std::vector<const Decl*> declarations_;
  std::vector<PlacedFact> facts_;
  /// `facts_` again, in a group for each function. One more than a function's index finds its group's start.
  std::vector<PlacedFact> groupedFacts_;
  std::vector<std::uint32_t> groupStarts_;
};

/// Reports each cycle among the functions that `roots` reach.
void checkRecursion(UnitContext& unit, std::span<const DeclId> roots);
/// Reports the `StageRestriction` facts that the entry points reach and break.
void checkStageRestrictions(UnitContext& unit);

}  // namespace shaderd
