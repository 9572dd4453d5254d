#include "frontend/sema/hlsl/library/reached_features.h"

#include <string>
#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/unit_context.h"

namespace shaderd::hlsl {
namespace {

/// A fact's text is the quoted name, this, and what is needed.
constexpr std::string_view kNeedsSeparator = " needs ";

}  // namespace

void requireWhenReached(Checker& checker, std::string_view name, std::string_view needs, SourceRange range) {
  const std::string text = "'" + std::string(name) + "'" + std::string(kNeedsSeparator) + std::string(needs);
  checker.addFact({.kind = Fact::Kind::Other, .text = checker.names.intern(text)}, range);
}

void checkReachedFeatures(UnitContext& unit) {
  std::vector<DeclId> roots;
  roots.reserve(unit.linkage.entryPoints.size());
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    roots.push_back(entryPoint.function);
  }
  for (const DeclId function : unit.reachableFrom(roots)) {
    for (const UnitContext::PlacedFact& placed : unit.factsIn(function)) {
      const std::string_view text = unit.program.names[placed.fact->text];
      const std::size_t split = text.find(kNeedsSeparator);
      if (placed.fact->kind == Fact::Kind::Other && split != std::string_view::npos) {
        unit.report(diag::kNeedsVersion, placed, text.substr(0, split), text.substr(split + kNeedsSeparator.size()));
      }
    }
  }
}

}  // namespace shaderd::hlsl
