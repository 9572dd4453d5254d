#include "frontend/sema/hlsl/library/reached_features.h"

#include <string>
#include <unordered_set>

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
  std::unordered_set<DeclId> reached;
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    const std::vector<DeclId> functions = unit.reachableFrom(unit.program[entryPoint.function].canonical());
    reached.insert(functions.begin(), functions.end());
  }
  for (const UnitContext::PlacedFact& placed : unit.facts()) {
    if (placed.fact->kind != Fact::Kind::Other || !reached.contains(placed.fact->function)) {
      continue;
    }
    const std::string_view text = unit.program.names[placed.fact->text];
    if (const std::size_t split = text.find(kNeedsSeparator); split != std::string_view::npos) {
      unit.report(diag::kNeedsVersion, placed, text.substr(0, split), text.substr(split + kNeedsSeparator.size()));
    }
  }
}

}  // namespace shaderd::hlsl
