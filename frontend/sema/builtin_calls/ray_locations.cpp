#include "frontend/sema/builtin_calls/ray_locations.h"

#include <algorithm>
#include <array>

#include "frontend/builtins/stage_variables.h"
#include "frontend/diagnostics/codes/builtins.h"

namespace shaderd {
namespace {

struct RayVariableKind {
  /// The rule that notes the use.
  std::string_view rule;
  std::string_view description;
};

constexpr auto kRayVariableKinds = std::to_array<RayVariableKind>({
    {"rayPayload", "ray payload"},
    {"callableData", "callable data"},
    {"hitObjectAttributes", "hit object attribute"},
});

}  // namespace

void checkRayLocations(UnitContext& unit) {
  for (const UnitContext::PlacedFact& placed : unit.facts()) {
    const Fact& fact = *placed.fact;
    if (fact.kind != Fact::Kind::Other) {
      continue;
    }
    const std::string_view rule = unit.program.names[fact.text];
    const auto kind = std::ranges::find(kRayVariableKinds, rule, &RayVariableKind::rule);
    if (kind != kRayVariableKinds.end() && !findRayVariable(unit.program, rule, fact.value)) {
      unit.report(diag::kNoVariableAtLocation, placed, kind->description, std::to_string(fact.value));
    }
  }
}

}  // namespace shaderd
