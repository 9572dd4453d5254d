#include "server/project/workspace/branch_view.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "frontend/conditions/platform_macros.h"
#include "frontend/conditions/search.h"
#include "frontend/conditions/skipped_text.h"
#include "server/project/analysis/file_reports.h"
#include "server/project/analysis/other_configurations.h"

namespace shaderd::server {
namespace {

bool readsPosition(const Analysis& analysis, const SourceFile& file, std::uint32_t offset) {
  const Program& program = analysis.program();
  return program.positionAt(file, offset).item != nullptr && !conditions::skippedBranchAt(program, file, offset);
}

bool isDeclaredCombination(const conditions::Configuration& cause, const conditions::DeclaredOptions& declared) {
  return cause.forcedBranches.empty() && std::ranges::all_of(cause.macros, [&](const conditions::MacroSetting& macro) {
           const auto option = std::ranges::find(declared.options, macro.name, &conditions::DeclaredOption::name);
           return option != declared.options.end() && std::ranges::count(option->values, macro.value) > 0;
         });
}

}  // namespace

Analysis* BranchView::reading(Analysis& current, const StoredFile& file, std::uint32_t offset) {
  if (!conditions::skippedBranchAt(current.program(), file, offset)) {
    return nullptr;
  }
  // Should a check throw, the analysis is in no state to be kept.
  std::unique_ptr<Analysis> analysis = std::move(analysis_);
  const bool isNear = analysis && analysis->root() == current.root() && analysis->shader() == current.shader() &&
                      base_ == current.program().options;
  if (isNear) {
    analysis->update();
  }
  const bool isThere = (isNear && readsPosition(*analysis, file, offset)) || turnTo(current, file, offset, analysis);
  analysis_ = std::move(analysis);
  return isThere ? analysis_.get() : nullptr;
}

bool BranchView::turnTo(Analysis& current, const StoredFile& file, std::uint32_t offset,
                        std::unique_ptr<Analysis>& analysis) {
  const std::optional<Way> way = findWayTo(current, file, offset, true);
  if (!way) {
    return false;
  }
  base_ = current.program().options;
  cause_ = way->configuration;
  mayBeForeign_ = !cause_.forcedBranches.empty() || std::ranges::any_of(cause_.macros, [this](const auto& macro) {
    return conditions::isPlatformMacro(macro.name, base_.language);
  });

  AnalysisChoices choices = current.choices();
  choices.shader = current.shader();
  choices.variant = way->variant.empty() ? current.variant() : way->variant;
  std::vector<conditions::MacroSetting>& macros = choices.macros.macros;
  std::ranges::transform(current.assumptions(), std::back_inserter(macros), &conditions::Assumption::macro);
  macros.insert(macros.end(), cause_.macros.begin(), cause_.macros.end());
  choices.macros.forcedBranches = cause_.forcedBranches;
  choices.keptOffset = offset;
  if (analysis) {
    analysis->retarget(current.root(), std::move(choices));
  } else {
    analysis = std::make_unique<Analysis>(current.project(), current.root(), std::move(choices));
  }
  analysis->update();
  return readsPosition(*analysis, file, offset);
}

std::vector<Report> BranchView::findMistakesAround(Analysis& current, const StoredFile& file, std::uint32_t offset) {
  const Analysis* view = reading(current, file, offset);
  if (view == nullptr || !view->unit().hasErrors()) {
    return {};
  }
  const SourceRange branch = *conditions::skippedBranchAt(current.program(), file, offset);
  std::vector<Report> errors = view->diagnostics(&file.whole());
  std::erase_if(errors, [&](const Report& it) {
    return it.severity != Severity::Error || it.location.file != &file.whole() || !branch.contains(it.location.begin);
  });

  conditions::Configuration cause = cause_;
  std::ranges::transform(view->assumptions(), std::back_inserter(cause.macros), &conditions::Assumption::macro);
  const bool isDeclared = isDeclaredCombination(cause, current.settings().declared);
  if (!isDeclared) {
    // Nobody may build this configuration, so only the line that is being typed is held to every rule.
    const auto isElsewhere = [&](const Report& it) {
      return file.text.lineOf(it.location.begin) != file.text.lineOf(offset);
    };
    const auto breaksElsewhere = [&](const Report& it) { return isElsewhere(it) && it.code == "syntax"; };
    if (mayBeForeign_ && std::ranges::any_of(errors, breaksElsewhere)) {
      return {};
    }
    const bool isPlausible = !mayBeForeign_ && errors.size() <= conditions::kMaxErrorsOfOpenBranch;
    std::erase_if(
        errors, [&](const Report& it) { return isElsewhere(it) && !(isPlausible && conditions::isLocalMistake(it)); });
  }
  for (Report& error : errors) {
    error = conditions::inConfiguration(detachedFrom(view->program(), std::move(error)), view->program().options, cause,
                                        isDeclared);
  }
  return current.withStatedSeverities(std::move(errors));
}

}  // namespace shaderd::server
