// A unit that follows the project's edits, and goes from one configuration to the next.
#pragma once

#include <memory>

#include "frontend/unit/unit.h"
#include "server/project/analysis/configuration.h"
#include "server/project/support/monitor.h"

namespace shaderd::server {

class CheckedUnit : private FileObserver {
 public:
  explicit CheckedUnit(Project& project);
  ~CheckedUnit() override;
  CheckedUnit(const CheckedUnit&) = delete;
  CheckedUnit& operator=(const CheckedUnit&) = delete;

  /// Reuses what earlier configurations have in common with this one. Unless `isBatch`, little else of them is kept.
  void configure(Configuration configuration, bool isBatch);

  // The rest needs a configuration.

  void update(const Monitor& monitor);
  const Unit& unit() const { return *unit_; }
  /// For a caller that retargets it to other macros. The next `configure` takes it back.
  Unit& lend() { return *unit_; }
  IncludeResolver& resolver() { return resolver_; }
  const IncludeLog& includeLog() const { return resolver_.log(); }

 private:
  void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) override;
  void noteWorkspaceChanged() override;

  Project& project_;
  Configuration configuration_;
  IncludeResolver resolver_;
  std::unique_ptr<Unit> unit_;
};

}  // namespace shaderd::server
