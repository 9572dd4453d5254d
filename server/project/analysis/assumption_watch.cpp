#include "server/project/analysis/assumption_watch.h"

#include <algorithm>
#include <utility>

#include "frontend/conditions/skipped_text.h"
#include "frontend/conditions/spellings.h"
#include "frontend/diagnostics/codes/syntax.h"

namespace shaderd::server {
namespace {

/// Leaves out the locals of functions that are inactive as a whole, which no active code can mean.
std::unordered_set<conditions::NameKey> findInactiveNames(const conditions::Shader& shader) {
  std::unordered_set<conditions::NameKey> names;
  const StoredFile& root = StoredFile::of(*shader.root);
  if (shader.options.preamble.empty() && !conditions::hasConditionals(root.text.all()) &&
      std::ranges::none_of(root.markers().directives, &ScannedDirective::isInclude)) {
    return names;
  }
  conditions::ConfigurationSpace space(shader, conditions::Freedom::Open);
  const auto isActive = [&space](conditions::Condition when) { return space.diagram().holds(when, {}); };
  for (const conditions::ConfigurationSpace::Visit& visit : space.visits()) {
    if (visit.file == nullptr || isActive(visit.when)) {
      continue;
    }
    const std::vector<SourceRange>& functions = space.skeletonOf(*visit.file)->functions;
    for (const conditions::DeclaredName& name : visit.step->declarations) {
      if (name.function == 0 || isActive(space.conditionAt(*visit.file, functions[name.function - 1].end))) {
        names.insert(name.name);
      }
    }
  }
  return names;
}

}  // namespace

void AssumptionWatch::noteEdit(const StoredFile& file, const TextEdit& edit) {
  edits_[file.shared_from_this()] = edit.begin;
}

bool AssumptionWatch::catchUp(const Unit& unit) {
  const bool changesDirectives = std::exchange(directives_, unit.directives()) != unit.directives();
  bool changesInactiveText = changesDirectives;
  editedFiles_.clear();
  for (const auto& [file, offset] : std::exchange(edits_, {})) {
    editedFiles_.push_back(file);
    changesInactiveText =
        changesInactiveText || (inactiveNames_ && conditions::skippedBranchAt(unit.program(), *file, offset));
  }
  if (changesInactiveText) {
    inactiveNames_.reset();
  }
  return changesDirectives;
}

bool AssumptionWatch::hasSubjectChanged() {
  bool hasChanged = false;
  for (const File& file : hasSubjects() ? editedFiles_ : std::vector<File>()) {
    const std::vector<std::size_t> counts = countsIn(*file);
    hasChanged |= std::exchange(counts_[file], counts) != counts;
  }
  return hasChanged;
}

bool AssumptionWatch::addSubjectsOf(std::span<const Report> reports, const ShaderSource& shader,
                                    const conditions::NameCensus& census) {
  const std::size_t earlierCount = subjects_.size();
  for (const Report& report : reports) {
    for (const std::string_view subject : conditions::subjectsOf(report)) {
      if (report.code == diag::kErrorDirective.code || isDeclaredInactively(subject, shader)) {
        subjects_.emplace(subject);
      }
    }
    if (const std::string_view stray = conditions::strayNameOf(report); conditions::isBuildName(stray, census)) {
      subjects_.emplace(stray);
    }
  }
  return subjects_.size() > earlierCount;
}

void AssumptionWatch::forgetSubjects() {
  subjects_.clear();
  forgetInactiveNames();
}

void AssumptionWatch::countSubjectsIn(const StoredFile& file) {
  counts_[file.shared_from_this()];
  for (auto& [counted, counts] : counts_) {
    counts = countsIn(*counted);
  }
}

bool AssumptionWatch::isDeclaredInactively(std::string_view name, const ShaderSource& shader) {
  if (!inactiveNames_) {
    inactiveNames_ = findInactiveNames(shader());
  }
  return inactiveNames_->contains(fingerprintOfText(name));
}

std::vector<std::size_t> AssumptionWatch::countsIn(const StoredFile& file) const {
  std::vector<std::size_t> counts;
  for (const std::string& subject : subjects_) {
    counts.push_back(conditions::countWord(file.text.all(), subject));
  }
  return counts;
}

}  // namespace shaderd::server
