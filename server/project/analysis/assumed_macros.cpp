// The part of an analysis that works out what the build defines, and what it takes to reach a header.
#include <algorithm>
#include <utility>

#include "server/project/analysis/analysis.h"
#include "server/project/analysis/includers.h"
#include "server/project/analysis/other_configurations.h"

namespace shaderd::server {

conditions::NameCensus Analysis::census() const {
  return [this](std::string_view name) {
    auto answer = censusAnswers_.find(name);
    if (answer == censusAnswers_.end()) {
      answer = censusAnswers_.emplace(name, project_.countName(root_->path, name)).first;
    }
    return answer->second;
  };
}

bool Analysis::noteCensusChanged() {
  const bool matters = std::ranges::any_of(censusAnswers_, [this](const auto& answer) {
    return project_.countName(root_->path, answer.first) != answer.second;
  });
  if (matters) {
    noteWorkspaceChanged();
  }
  return matters;
}

void Analysis::forgetAssumptions() {
  assumed_ = {};
  watch_ = {};
  censusAnswers_.clear();
}

void Analysis::followAssumptions(const Monitor& monitor) {
  const bool changesDirectives = watch_.catchUp(unit());
  const std::shared_ptr<const StoredFile> header =
      choices_.header.empty() ? root_ : project_.files().find(choices_.header).file;
  if (!header) {
    return;
  }
  const auto missesHeader = [&] { return header != root_ && !choices_.keptOffset && !isReadBy(*this, *header); };
  const bool isOutdated = watch_.hasSubjectChanged() ||
                          (changesDirectives && (watch_.hasSubjects() || isHeaderAssumed() || missesHeader()));
  if (!isOutdated && !watchErrors()) {
    return;
  }
  if (!assumed_.macros.empty() || isHeaderAssumed()) {
    assumed_ = {};
    watch_.forgetSubjects();
    checkAfresh(monitor);
  } else if (isOutdated) {
    watch_.forgetSubjects();
  }
  const std::shared_ptr<const StoredFile> text = textAt(*header, choices_.keptOffset);
  assumeMissing(choices_.keptOffset ? Location{text.get(), *choices_.keptOffset, *choices_.keptOffset} : Location(),
                monitor);
  if (const std::optional<Way> way =
          missesHeader() ? findWayTo(*this, *text, 0, choices_.variant.empty()) : std::nullopt) {
    assumed_.variant = way->variant;
    assumed_.reachesHeader = true;
    std::vector<conditions::Assumption> assumptions;
    for (const conditions::MacroSetting& macro : way->configuration.macros) {
      assumptions.push_back({macro, "the header is included only then"});
    }
    assume(assumptions, monitor);
    assumeMissing({text.get()}, monitor);
  }
  watchErrors();
  watch_.catchUp(unit());
  if (choices_.recordsReferences && watch_.hasSubjects()) {
    watch_.countSubjectsIn(*header);
  }
}

bool Analysis::watchErrors() {
  if (!unit().hasErrors()) {
    return false;
  }
  const std::vector<Report> reports = unit().errors();
  // Asking now lets the caller know that `diagnostics` will need the census.
  for (const Report& report : reports) {
    conditions::isBuildName(conditions::missingNameOf(report), census());
  }
  return watch_.addSubjectsOf(
      reports, [this] { return family(); }, census());
}

void Analysis::assumeMissing(const Location& kept, const Monitor& monitor) {
  watchErrors();
  if (!watch_.hasSubjects() || !unit().hasErrors()) {
    return;
  }
  const std::vector<conditions::Assumption> assumptions =
      conditions::assumeMacros(family(), checked_->lend(), census(), kept);
  assumed_.log.merge(checked_->includeLog());
  if (!assumptions.empty()) {
    assume(assumptions, monitor);
  }
}

void Analysis::assume(std::span<const conditions::Assumption> assumptions, const Monitor& monitor) {
  for (const conditions::Assumption& assumption : assumptions) {
    std::erase_if(assumed_.macros, [&](const auto& earlier) { return earlier.macro.name == assumption.macro.name; });
    assumed_.macros.push_back(assumption);
    if (!assumption.subject.empty()) {
      watch_.addSubject(assumption.subject);
    }
  }
  checkAfresh(monitor);
  watch_.catchUp(unit());
  watch_.forgetInactiveNames();
}

void Analysis::checkAfresh(const Monitor& monitor) {
  firstGuess_.reset();
  needsInference_ = true;
  checkWithGuesses(monitor);
}

}  // namespace shaderd::server
