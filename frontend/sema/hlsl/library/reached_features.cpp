#include "frontend/sema/hlsl/library/reached_features.h"

#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/unit_context.h"
#include "frontend/support/format.h"

namespace shaderd::hlsl {

void requireWhenReached(Checker& checker, std::string_view name, std::string_view needs, SourceRange range) {
  const Name subject = checker.names.intern(name);
  checker.addFact({.kind = Fact::Kind::NeedsVersion, .text = subject, .value = checker.names.intern(needs).index()},
                  range);
}

void checkReachedFeatures(UnitContext& unit) {
  std::vector<DeclId> roots;
  roots.reserve(unit.linkage.entryPoints.size());
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    roots.push_back(entryPoint.function);
  }
  for (const DeclId function : unit.reachableFrom(roots)) {
    for (const UnitContext::PlacedFact& placed : unit.factsIn(function)) {
      if (placed.fact->kind == Fact::Kind::NeedsVersion) {
        const NameTable& names = unit.program.names;
        unit.report(diag::kNeedsVersion, placed, inQuotes(names[placed.fact->text]), names[Name(placed.fact->value)]);
      }
    }
  }
}

}  // namespace shaderd::hlsl
