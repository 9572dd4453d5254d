// A document's mistakes outside the configuration in force: those of the inactive branch that is being edited, which
// are found at once, and those that workers find in other configurations.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/project/workspace/branch_view.h"
#include "server/project/workspace/lasting_reports.h"

namespace shaderd::server {

/// Each `current` is the document's analysis in the configuration in force.
class BranchReports {
 public:
  /// Has `view` check the branch of the last edit, if that is inactive.
  std::vector<Report> find(Analysis& current, const StoredFile& file, BranchView& view);
  void followEdit(const StoredFile& file, const TextEdit& edit);
  bool hasSeenEdit() const { return lastEdit_.has_value(); }
  void clear() { edited_ = searched_ = {}; }

  bool hasSearched(std::uint64_t revision) const { return searchedRevision_ && *searchedRevision_ == revision; }
  /// The result expires once another search begins, or the document is closed.
  std::weak_ptr<const std::uint64_t> beginSearch(std::uint64_t revision);
  /// Takes what a search has found. Returns whether that changes the reports. `current` may be null.
  bool adopt(LastingReports found, const Analysis* current, const StoredFile& file);

 private:
  bool editsInactiveText(const Analysis* current, const StoredFile& file) const;

  /// Where the text of the last edit ends, but for white space.
  std::optional<std::uint32_t> lastEdit_;
  LastingReports edited_;
  LastingReports searched_;
  std::shared_ptr<const std::uint64_t> searchedRevision_;
};

}  // namespace shaderd::server
