#include "server/project/analysis/checked_unit.h"

#include <cstddef>
#include <utility>

namespace shaderd::server {

CheckedUnit::CheckedUnit(Project& project) : project_(project), resolver_(project) {
  project_.files().addObserver(*this);
}

CheckedUnit::~CheckedUnit() {
  project_.files().removeObserver(*this);
}

void CheckedUnit::configure(Configuration configuration, bool isBatch) {
  constexpr std::size_t kMaxLeftoverTokens = 100'000;
  if (unit_ && configuration == configuration_ && unit_->program().options == configuration.options) {
    return;
  }
  configuration_ = std::move(configuration);
  resolver_.beginRoot(configuration_.root->path, configuration_.includes);
  if (unit_ && !isBatch && unit_->cachedTokens() > kMaxLeftoverTokens) {
    unit_.reset();
  }
  if (unit_) {
    unit_->retarget(configuration_.root, configuration_.options);
  } else {
    unit_ = std::make_unique<Unit>(configuration_.root, configuration_.options, resolver_);
  }
}

void CheckedUnit::update(const Monitor& monitor) {
  if (!unit_->update(monitor.isCancelled)) {
    throw Cancelled();
  }
}

void CheckedUnit::noteEdit(const StoredFile& file, const TextEdit& edit, bool /*changesMarkers*/) {
  if (unit_) {
    unit_->noteEdit(file, edit);
  }
}

void CheckedUnit::noteWorkspaceChanged() {
  if (unit_) {
    unit_->noteFileSystemChanged();
  }
}

}  // namespace shaderd::server
