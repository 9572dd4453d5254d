// The shader of the stage before a document's, whose outputs its inputs are matched with.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "server/project/analysis/analysis.h"

namespace shaderd::server {

/// Documents pass the analysis around. Each remembers which files its own last check read.
class PreviousStage {
 public:
  const Analysis& check(Project& project, std::shared_ptr<const StoredFile> root);
  /// For a document that has no previous stage any more.
  void forget();
  bool dependsOn(const SourceFile& file) const { return dependencies_.found.contains(&file); }

  bool hasAnalysis() const { return analysis_ != nullptr; }
  void takeAnalysisOf(PreviousStage& other) { analysis_ = std::move(other.analysis_); }

 private:
  std::unique_ptr<Analysis> analysis_;
  IncludeLog dependencies_;
  /// The revision of the analysis that `dependencies_` comes from.
  std::uint64_t revision_ = 0;
};

}  // namespace shaderd::server
