// What DXC's `-W` options and `#pragma dxc diagnostic` make of each warning, and which errors a host forgives.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <unordered_set>
#include "frontend/model/program.h"

namespace shaderd {

/// The pragmas apply to finished diagnostics by their places, so no item depends on them. Valid until the next edit.
class WarningLevels {
 public:
  WarningLevels(const Program& program, const std::unordered_set<const Item*>& itemsWithPragmas);

  /// Nothing if it is silenced.
  std::optional<Severity> severityOf(const Item& holder, const Diagnostic& diagnostic);

 private:
  /// An item's index, and an offset in it.
  using Position = std::pair<std::uint32_t, std::uint32_t>;
  struct Change {
    Position place;
    /// Null where the warning has its usual severity again.
    const DiagnosticPragma* pragma;
  };

  const std::vector<Change>& changesOf(std::string_view code);

  const Program& program_;
  /// In order.
  std::vector<const Item*> itemsWithPragmas_;
  std::unordered_map<std::string_view, std::vector<Change>> changes_;
};

}  // namespace shaderd
