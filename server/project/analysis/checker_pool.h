// Checks many shaders at once, each thread with one analysis that goes from shader to shader.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "frontend/support/executor.h"
#include "server/project/analysis/analysis.h"

namespace shaderd::server {

/// An analysis for one thread, which is made when it is first needed.
class BatchChecker {
 public:
  explicit BatchChecker(Project& project) : project_(&project) {}

  /// The result is up to date, and holds until the next call.
  Analysis& check(std::shared_ptr<const StoredFile> root, AnalysisChoices choices, const Monitor& monitor = {});
  /// Checks and visits the root of `first`, which is this checker's last result, in each of its other shaders and
  /// variants.
  void forEachOtherVariant(Analysis& first, const Monitor& monitor, const std::function<void(Analysis&)>& visit);

  /// Frees all that it has kept.
  void reset() { analysis_.reset(); }
  std::size_t checkCount() const { return checkCount_; }

 private:
  Project* project_;
  std::unique_ptr<Analysis> analysis_;
  std::size_t checkCount_ = 0;
};

/// For one caller at a time.
class CheckerPool {
 public:
  CheckerPool(Project& project, Executor& executor);

  /// Calls `work` with the index of each of `files`, on several threads, in an order in which neighbours share much.
  void forEach(std::span<const StoredFile* const> files, const Monitor& monitor,
               const std::function<void(BatchChecker&, std::size_t index)>& work);
  /// For work on the caller's own thread.
  BatchChecker& first() { return checkers_.front(); }

  void reset();
  /// How many configurations have been checked so far.
  std::size_t checkCount() const;

 private:
  Executor& executor_;
  std::vector<BatchChecker> checkers_;
};

}  // namespace shaderd::server
