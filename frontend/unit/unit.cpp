#include "frontend/unit/unit.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "frontend/support/limits.h"
#include "frontend/unit/engine.h"
#include "frontend/unit/warning_levels.h"

namespace shaderd {
namespace {

struct Shown {
  const Item* item;
  const Diagnostic* diagnostic;
  Severity severity;
};

std::vector<Report> reportsOf(const Program& program, std::vector<Shown> shown) {
  std::ranges::stable_sort(shown, {}, [](const Shown& it) {
    const Site& site = it.diagnostic->message.site;
    return std::pair(it.item->index, site.range && !site.anchor ? site.range->begin : UINT32_MAX);
  });
  std::vector<Report> reports;
  // A macro's argument, a template or a header that is used several times would say the same thing each time.
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::string>> seen;
  std::map<Severity, std::size_t> counts;
  for (const auto& [item, diagnostic, severity] : shown) {
    if (severity != Severity::Error && ++counts[severity] > limits::kUnitWarnings) {
      continue;
    }
    Report report = program.report(*item, *diagnostic);
    report.severity = severity;
    if (seen.emplace(report.location.file, report.location.begin, report.message).second) {
      reports.push_back(std::move(report));
    }
  }
  return reports;
}

}  // namespace

void followEdit(std::vector<ForcedBranch>& branches, const SourceFile& file, const TextEdit& edit) {
  for (ForcedBranch& branch : branches) {
    if (branch.offset >= edit.end && branch.path == file.path) {
      branch.offset += edit.length - (edit.end - edit.begin);
    }
  }
}

Unit::Unit(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files)
    : files_(&files), engine_(std::make_unique<Engine>(std::move(root), std::move(options), files)) {}

Unit::~Unit() = default;

void Unit::retarget(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files) {
  constexpr std::size_t kMaxRestingEngines = 3;
  files_ = &files;
  if (!engine_->isCutShort() && !engine_->isWornOut()) {
    engine_->rest();
    restingEngines_.push_back(std::move(engine_));
  }
  const auto fitting =
      std::ranges::find_if(restingEngines_, [&](const auto& engine) { return engine->canServe(options); });
  if (fitting != restingEngines_.end()) {
    engine_ = std::move(*fitting);
    restingEngines_.erase(fitting);
    engine_->retarget(std::move(root), std::move(options), files);
    return;
  }
  if (restingEngines_.size() > kMaxRestingEngines) {
    restingEngines_.erase(restingEngines_.begin());
  }
  engine_ = std::make_unique<Engine>(std::move(root), std::move(options), files);
}

void Unit::retarget(std::shared_ptr<const SourceFile> root, Options options) {
  retarget(std::move(root), std::move(options), *files_);
}

void Unit::noteEdit(const SourceFile& file, const TextEdit& edit) {
  engine_->noteEdit(file, edit);
  for (const std::unique_ptr<Engine>& engine : restingEngines_) {
    engine->noteEdit(file, edit);
  }
}

void Unit::noteFileSystemChanged() {
  engine_->noteFileSystemChanged();
}

bool Unit::update(const std::atomic<bool>* isCancelled) {
  const auto startAfresh = [this] { engine_ = std::make_unique<Engine>(program().root, program().options, *files_); };
  if (engine_->isUpToDate()) {
    return engine_->update(isCancelled);
  }
  ++revision_;
  if (engine_->isBloated() || engine_->isCutShort()) {
    startAfresh();
  }
  const bool isDone = engine_->update(isCancelled);
  if (!engine_->isCutShort() || !engine_->wasEdited()) {
    return isDone;
  }
  startAfresh();
  return engine_->update(isCancelled);
}

bool Unit::isUpToDate() const {
  return engine_->isUpToDate();
}

const Program& Unit::program() const {
  return engine_->program();
}

std::vector<Report> Unit::diagnostics(const WarningFilter& isWanted) const {
  std::vector<Shown> shown;
  WarningLevels levels(program(), engine_->itemsWithPragmas());
  for (const auto& [item, diagnostic] : engine_->diagnostics(false)) {
    const std::optional<Severity> severity = levels.severityOf(*item, *diagnostic);
    const Message& message = diagnostic->message;
    if (severity == Severity::Error ||
        (severity && (!isWanted || isWanted(*message.kind, program().locate(*item, message.site).file)))) {
      shown.push_back({item, diagnostic, *severity});
    }
  }
  return reportsOf(program(), std::move(shown));
}

std::vector<Report> Unit::errors() const {
  std::vector<Shown> shown;
  WarningLevels levels(program(), engine_->itemsWithPragmas());
  for (const auto& [item, diagnostic] : engine_->diagnostics(true)) {
    if (levels.severityOf(*item, *diagnostic) == Severity::Error) {
      shown.push_back({item, diagnostic, Severity::Error});
    }
  }
  return reportsOf(program(), std::move(shown));
}

bool Unit::hasErrors() const {
  WarningLevels levels(program(), engine_->itemsWithPragmas());
  return std::ranges::any_of(engine_->diagnostics(true), [&levels](const auto& entry) {
    return levels.severityOf(*entry.first, *entry.second) == Severity::Error;
  });
}

bool Unit::reads(const SourceFile& file) const {
  return engine_->reads(file);
}

std::uint64_t Unit::revision() const {
  return revision_;
}

Fingerprint Unit::directives() const {
  return engine_->directives();
}

const WorkCounters& Unit::work() const {
  return engine_->work();
}

std::size_t Unit::cachedTokens() const {
  std::size_t total = engine_->cachedTokens();
  for (const std::unique_ptr<Engine>& engine : restingEngines_) {
    total += engine->cachedTokens();
  }
  return total;
}

}  // namespace shaderd
