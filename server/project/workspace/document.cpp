#include "server/project/workspace/document.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "frontend/conditions/skipped_text.h"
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
  DocumentContext context{root_->path, choices_};
  context.choices.shader = analysis_->shader();
  return context;
}

bool Document::isHeader() const {
  return isForeign() || needsIncluder_ || isHeaderLike(*file_);
}

bool Document::dependsOn(const SourceFile& file) const {
  return (analysis_ ? analysis_->dependsOn(file) : dependencies_.found.contains(&file)) ||
         previousStageDependencies_.found.contains(&file) || otherShadersDependencies_.found.contains(&file);
}

void Document::wake(Project& project, Document* donor) {
  dependencies_ = {};
  if (donor == nullptr) {
    analysis_ = std::make_unique<Analysis>(project, root_, choices_);
    return;
  }
  donor->dependencies_ = donor->analysis_->dependencies();
  previousStage_ = std::move(donor->previousStage_);
  donor->otherShader_.reset();
  donor->branchView_ = {};
  donor->view_ = nullptr;
  analysis_ = std::move(donor->analysis_);
  analysis_->retarget(root_, choices_);
}

void Document::noteOutsideChange() {
  ++outsideRevision_;
  ++revision_;
  hasOutsideChange_ |= root_ != nullptr;
}

void Document::noteOwnEdit(const TextEdit& edit) {
  ++revision_;
  isUnsent_ = true;
  const std::size_t last = file_->text.slice(edit.begin, edit.begin + edit.length).find_last_not_of(" \t\r\n");
  lastEdit_ = edit.begin + (last != std::string_view::npos ? static_cast<std::uint32_t>(last) : 0);
  editedBranchReports_.followEdit(*file_, edit);
  searchedReports_.followEdit(*file_, edit);
}

bool Document::editsInactiveText() const {
  return lastEdit_ && analysis_ && analysis_->isUpToDate() &&
         conditions::skippedBranchAt(analysis_->program(), *analysis_->textAt(*file_, lastEdit_), *lastEdit_);
}

std::vector<Report> Document::findOtherReports() {
  if (editsInactiveText()) {
    editedBranchReports_ =
        LastingReports(branchView_.findMistakesAround(*analysis_, *analysis_->textAt(*file_, lastEdit_), *lastEdit_));
  }
  std::vector<Report> reports = searchedReports_.all();
  reports.insert(reports.end(), editedBranchReports_.all().begin(), editedBranchReports_.all().end());
  return reports;
}

const Analysis& Document::checkPreviousStage(std::shared_ptr<const StoredFile> root) {
  // Should the check throw, the analysis is in no state to be kept.
  std::unique_ptr<Analysis> previous = std::move(previousStage_);
  if (!previous) {
    previous = std::make_unique<Analysis>(analysis_->project(), std::move(root), AnalysisChoices());
  } else if (previous->root() != root) {
    previous->retarget(std::move(root), {});
  }
  previous->update();
  if (std::exchange(previousStageRevision_, previous->revision()) != previous->revision()) {
    previousStageDependencies_ = previous->dependencies();
  }
  previousStage_ = std::move(previous);
  return *previousStage_;
}

void Document::forgetPreviousStage() {
  previousStageRevision_ = 0;
  previousStageDependencies_ = {};
}

}  // namespace shaderd::server
