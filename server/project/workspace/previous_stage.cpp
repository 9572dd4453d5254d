#include "server/project/workspace/previous_stage.h"

namespace shaderd::server {

const Analysis& PreviousStage::check(Project& project, std::shared_ptr<const StoredFile> root) {
  // Should the check throw, the analysis is in no state to be kept.
  std::unique_ptr<Analysis> analysis = std::move(analysis_);
  if (!analysis) {
    analysis = std::make_unique<Analysis>(project, std::move(root), AnalysisChoices());
  } else if (analysis->root() != root) {
    analysis->retarget(std::move(root), {});
  }
  analysis->update();
  if (std::exchange(revision_, analysis->revision()) != analysis->revision()) {
    dependencies_ = analysis->dependencies();
  }
  analysis_ = std::move(analysis);
  return *analysis_;
}

void PreviousStage::forget() {
  revision_ = 0;
  dependencies_ = {};
}

}  // namespace shaderd::server
