// Which root a document is checked in, and how far that choice can still be trusted. contexts.cpp makes it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/project/files/file_store.h"
#include "server/project/workspace/job_queue.h"

namespace shaderd::server {

class RootChoice {
 public:
  enum class State : std::uint8_t {
    Resolved,
    /// The includers may have changed unseen, which is looked into when there is time.
    Suspect,
    /// The includers may have changed in a way that the next request has to see.
    Doubtful,
    /// The choice among the includers is to be made again.
    Unknown,
  };

  State state() const { return state_; }
  /// Whether requests may go on with the present root.
  bool isUsable() const { return state_ <= State::Suspect; }
  /// Null before it is first chosen.
  const std::shared_ptr<const StoredFile>& root() const { return root_; }
  /// The paths of the files that a header could be checked in, and the revision of the workspace's structure that they
  /// were found in.
  const std::vector<std::string>& includers() const { return includers_; }
  std::uint64_t structureRevision() const { return structureRevision_; }

  /// Returns whether they differ from before.
  bool setIncluders(const std::vector<std::string>& includers, std::uint64_t structureRevision) {
    structureRevision_ = structureRevision;
    return std::exchange(includers_, includers) != includers;
  }
  void forgetIncluders() { includers_.clear(); }

  void resolve(std::shared_ptr<const StoredFile> root) {
    root_ = std::move(root);
    state_ = State::Resolved;
    search_.reset();
  }
  void doubt(State state) {
    state_ = std::max(state_, state);
    search_.reset();
  }
  /// Unlike `doubt`, lets a search go on.
  void noteStructure(std::uint64_t revision) {
    state_ = revision == structureRevision_ ? state_ : std::max(state_, State::Suspect);
  }

  bool hasSearchAsUrgentAs(Priority priority) const { return search_ && *search_ >= priority; }
  /// The result expires once the search is to be abandoned.
  std::weak_ptr<const Priority> beginSearch(Priority priority) {
    return search_ = std::make_shared<const Priority>(priority);
  }

 private:
  State state_ = State::Unknown;
  std::shared_ptr<const StoredFile> root_;
  std::vector<std::string> includers_;
  std::uint64_t structureRevision_ = 0;
  std::shared_ptr<const Priority> search_;
};

}  // namespace shaderd::server
