#include "server/project/workspace/document.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "server/project/analysis/includers.h"
#include "server/project/index/index.h"

namespace shaderd::server {

std::pair<const StoredFile*, Analysis*> DocumentContext::check(Index& index, const Monitor& monitor) const {
  FileStore& files = index.project().files();
  const std::shared_ptr<const StoredFile> file = files.find(choices.header).file;
  std::shared_ptr<const StoredFile> rootFile = files.find(root).file;
  if (!file || !rootFile) {
    return {};
  }
  return {file.get(), &index.checkers().first().check(std::move(rootFile), choices, monitor)};
}

std::uint64_t Document::countOpening() {
  static std::atomic<std::uint64_t> count;
  return ++count;
}

DocumentContext Document::context() const {
  DocumentContext context{root()->path, choices_};
  context.choices.shader = analysis_->shader();
  return context;
}

bool Document::isHeader() const {
  return isForeign() || needsIncluder_ || isHeaderLike(*file_);
}

bool Document::dependsOn(const SourceFile& file) const {
  return (analysis_ ? analysis_->dependsOn(file) : dependencies_.found.contains(&file)) ||
         previousStage_.dependsOn(file) || otherShadersDependencies_.found.contains(&file);
}

void Document::wake(Project& project, Document* donor) {
  dependencies_ = {};
  if (donor == nullptr) {
    analysis_ = std::make_unique<Analysis>(project, root(), choices_);
    return;
  }
  donor->dependencies_ = donor->analysis_->dependencies();
  previousStage_.takeAnalysisOf(donor->previousStage_);
  donor->otherShader_.reset();
  donor->branchView_ = {};
  donor->view_ = nullptr;
  analysis_ = std::move(donor->analysis_);
  analysis_->retarget(root(), choices_);
}

void Document::noteOutsideChange() {
  ++outsideRevision_;
  ++revision_;
  hasOutsideChange_ |= root() != nullptr;
}

void Document::noteOwnEdit(const TextEdit& edit) {
  ++revision_;
  isUnsent_ = true;
  branchReports_.followEdit(*file_, edit);
}

}  // namespace shaderd::server
