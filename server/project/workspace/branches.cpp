// The workspace's part in checking what the configuration in force leaves out, and in knowing the build's names.
#include <algorithm>
#include <utility>

#include "server/project/analysis/file_reports.h"
#include "server/project/analysis/other_configurations.h"
#include "server/project/workspace/workspace.h"

namespace shaderd::server {
namespace {

LastingReports searchDocument(Index& index, const DocumentContext& context, const Monitor& monitor) {
  const auto [file, analysis] = context.check(index, monitor);
  if (analysis == nullptr) {
    return {};
  }
  std::vector<Report> found = searchOtherConfigurations(*analysis, *file, SearchScope::OpenBranchesAndOptions, monitor);
  for (Report& report : found) {
    report.remedies.clear();
  }
  return LastingReports(showReportsIn(std::move(found), *file, analysis->root().get() == file));
}

}  // namespace

void Workspace::searchOtherConfigurations() {
  for (Document& document : documents_) {
    const bool isReady = document.analysis_ && document.hasContext() && document.analysis_->isUpToDate();
    if (!isReady || document.branchReports_.hasSearched(document.revision_)) {
      continue;
    }
    const std::weak_ptr<const std::uint64_t> searched = document.branchReports_.beginSearch(document.revision_);
    const auto adopt = [&document](LastingReports found) {
      document.hasOutsideChange_ |=
          document.branchReports_.adopt(std::move(found), document.analysis_.get(), document.whole());
    };
    if (document.analysis_->settings().declared.options.empty() &&
        !conditions::hasConditionals(document.whole().text.all())) {
      adopt({});
      continue;
    }
    const auto found = std::make_shared<LastingReports>();
    const auto end = [adopt, found](const std::exception_ptr& failure) {
      if (failure) {
        std::rethrow_exception(failure);
      }
      adopt(std::move(*found));
    };
    const auto isAbandoned = [&document, searched] {
      return searched.expired() || *searched.lock() != document.revision_;
    };
    submit({.priority = Priority::Background, .end = end, .isAbandoned = isAbandoned},
           [found, context = document.context()](Snapshot& snapshot, const Monitor& monitor) {
             *found = searchDocument(snapshot.index(), context, monitor);
           });
  }
}

bool Workspace::awaitsCensus(const Document& document) {
  // Once there is a census, typing does not wait for it to take in new files.
  const bool waits = !document.analysis_->censusAnswers().empty() && censusEvents_ != listingEvents_ &&
                     (!census_ || !document.branchReports_.hasSeenEdit());
  if (waits && !std::exchange(isCensusUnderWay_, true)) {
    const auto end = [this](const std::exception_ptr& failure) {
      isCensusUnderWay_ = false;
      censusEvents_ = listedEvents_;
      if (failure) {
        std::rethrow_exception(failure);
      }
    };
    submit({.priority = Priority::Document, .title = "Counting names", .end = end},
           [](Snapshot& snapshot, const Monitor& /*monitor*/) { snapshot.takeCensus(); });
  }
  return waits;
}

void Workspace::adoptCensus() {
  if (std::exchange(census_, snapshot_.lastCensus()) == snapshot_.lastCensus()) {
    return;
  }
  for (Document& document : documents_) {
    if (document.analysis_ && document.analysis_->noteCensusChanged()) {
      document.noteOutsideChange();
    }
    document.branchView_.noteCensusChanged();
  }
}

}  // namespace shaderd::server
