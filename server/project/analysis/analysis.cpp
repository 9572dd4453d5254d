#include "server/project/analysis/analysis.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "server/project/analysis/option_warnings.h"
#include "server/project/analysis/other_configurations.h"
#include "server/project/hosts/host_reports.h"

namespace shaderd::server {
namespace {

bool hasErrorWithCode(const Unit& unit, std::string_view code) {
  return !code.empty() && std::ranges::count(unit.errors(), code, &Report::code) > 0;
}

bool passesLimit(const Unit& unit) {
  return hasErrorWithCode(unit, diag::kLimitExceeded.code);
}

}  // namespace

void applyWarningPolicy(const CompilerArguments& arguments, std::vector<Report>& reports) {
  std::erase_if(reports,
                [&](const Report& it) { return it.severity == Severity::Warning && !arguments.warningSeverity; });
  for (Report& report : reports) {
    report.severity = report.severity == Severity::Warning ? *arguments.warningSeverity : report.severity;
  }
}

Analysis::Analysis(Project& project, std::shared_ptr<const StoredFile> root, AnalysisChoices choices)
    : project_(project), root_(std::move(root)), choices_(std::move(choices)), evidenceResolver_(project) {
  project_.files().addObserver(*this);
}

Analysis::~Analysis() {
  project_.files().removeObserver(*this);
}

void Analysis::retarget(std::shared_ptr<const StoredFile> root, AnalysisChoices choices) {
  root_ = std::move(root);
  choices_ = std::move(choices);
  entryPoints_.reset();
  firstGuess_.reset();
  forgetAssumptions();
  needsInference_ = true;
}

bool Analysis::isUpToDate() const {
  return !needsInference_ && unit().isUpToDate() && (!strict_ || strict_->unit().isUpToDate());
}

bool Analysis::dependsOn(const SourceFile& file) const {
  return &file == root_.get() || &file == resolution_.source.get() ||
         (checked_ && (unit().reads(file) || checked_->includeLog().found.contains(&file))) ||
         (strict_ && strict_->unit().reads(file)) || evidenceResolver_.log().found.contains(&file) ||
         assumed_.log.found.contains(&file);
}

void Analysis::noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) {
  if (!dependsOn(file)) {
    return;
  }
  needsInference_ =
      needsInference_ || changesMarkers || (watch_.hasSubjects() && &file != root_.get() && !unit().reads(file));
  watch_.noteEdit(file, edit);
  if (file.isExcerpt()) {
    return;
  }
  followEdit(choices_.macros.forcedBranches, file, edit);
  followEdit(resolution_.inference.options.forcedBranches, file, edit);
  std::optional<std::uint32_t>& kept = choices_.keptOffset;
  if (kept && *kept > edit.begin && file.path == (choices_.header.empty() ? root_->path : choices_.header)) {
    kept = std::max(*kept, edit.end) - (edit.end - edit.begin) + edit.length;
  }
}

void Analysis::noteWorkspaceChanged() {
  forgetAssumptions();
  needsInference_ = true;
}

void Analysis::update(const Monitor& monitor) {
  if (isUpToDate()) {
    return;
  }
  static std::atomic<std::uint64_t> lastRevision = 0;
  revision_ = ++lastRevision;
  checkWithGuesses(monitor);
  if (choices_.assumesMacros) {
    followAssumptions(monitor);
  }
}

void Analysis::checkWithGuesses(const Monitor& monitor) {
  const bool reinfers = needsInference_;
  if (reinfers) {
    inferAndCheck(monitor);
  } else {
    checked_->update(monitor);
    if (strict_) {
      strict_->update(monitor);
    }
  }
  if (hasNewEvidence()) {
    firstGuess_.reset();
    inferAndCheck(monitor);
  }
  if (inference().dependsOnEntryPoints && (reinfers || unit().work().ranUnitRules)) {
    if (auto found = findEntryPoints(program()); found != entryPoints_) {
      entryPoints_ = std::move(found);
      inferAndCheck(monitor);
    }
  }
}

void Analysis::inferAndCheck(const Monitor& monitor) {
  needsInference_ = false;
  const Options current = inference().options;
  const std::shared_ptr<const StoredFile> earlierSource = resolution_.source;
  AnalysisChoices choices = choices_;
  choices.variant = assumed_.variant.empty() ? choices.variant : assumed_.variant;
  std::ranges::transform(assumed_.macros, std::back_inserter(choices.macros.macros), &conditions::Assumption::macro);
  resolution_ = resolveSettings(project_, *root_, choices, entryPoints_, evidenceResolver_);
  for (const conditions::Assumption& assumption : assumed_.macros) {
    resolution_.inference.reasons.push_back({"assumed macro", spellSetting(assumption.macro), assumption.reason});
  }

  Inference resumed = inference();
  for (const Inference::Alternative& alternative : inference().alternatives) {
    if (std::ranges::find(adoptedSubjects_, alternative.reason.subject) != adoptedSubjects_.end()) {
      resumed.adopt(alternative);
    }
  }
  if (inference().options != firstGuess_ || resumed.options != current || resolution_.source != earlierSource) {
    tryAlternatives(monitor);
    return;
  }
  resolution_.inference = std::move(resumed);
  check(checked_, current, monitor);
  if (strict_) {
    check(strict_, strict_->unit().program().options, monitor);
  }
}

bool Analysis::hasNewEvidence() const {
  if (strict_ && !strict_->unit().hasErrors()) {
    return true;
  }
  const Unit& judged = strict_ ? strict_->unit() : unit();
  const auto isCalledFor = [&](const Inference::Alternative& alternative) {
    return std::ranges::count(adoptedSubjects_, alternative.reason.subject) == 0 &&
           hasErrorWithCode(judged, alternative.symptom);
  };
  return std::ranges::any_of(inference().alternatives, isCalledFor) && !passesLimit(judged);
}

void Analysis::tryAlternatives(const Monitor& monitor) {
  firstGuess_ = inference().options;
  adoptedSubjects_.clear();
  if (strict_) {
    spare_ = std::exchange(checked_, std::move(strict_));
  }
  check(checked_, inference().options, monitor);
  for (const Inference::Alternative& alternative : std::vector(inference().alternatives)) {
    // No other guess helps with a limit, and two such units may not fit in memory.
    if (!unit().hasErrors() || passesLimit(unit())) {
      break;
    }
    Inference trial = inference();
    trial.adopt(alternative);
    if (!choices_.isBatch) {
      spare_.reset();
    }
    check(spare_, trial.options, monitor);
    if (hasErrorWithCode(unit(), alternative.symptom) || spare_->unit().errors().size() < unit().errors().size()) {
      std::swap(checked_, spare_);
      strict_ = alternative.isLenient ? std::move(spare_) : nullptr;
      resolution_.inference = std::move(trial);
      adoptedSubjects_.push_back(alternative.reason.subject);
    }
  }
  if (!choices_.isBatch) {
    spare_.reset();
  }
}

void Analysis::check(std::unique_ptr<CheckedUnit>& checked, const Options& options, const Monitor& monitor) {
  if (!checked) {
    checked = std::make_unique<CheckedUnit>(project_);
  }
  checked->configure({resolution_.source, options, IncludeRules::of(settings(), choices_.includeGuessing, shader())},
                     choices_.isBatch);
  checked->update(monitor);
}

std::vector<std::string> Analysis::shaderNames() const {
  std::vector<std::string> names;
  if (const Cut* cut = resolution_.cut; cut != nullptr && cut->reading().shaders.size() > 1) {
    std::ranges::transform(cut->reading().shaders, std::back_inserter(names), &HostedShader::name);
  }
  return names;
}

const Cut* Analysis::cutOf(const StoredFile& file) const {
  return &file == root_.get() ? resolution_.cut : IncludeRules{.syntax = settings().syntax}.cutOf(file);
}

const HostedShader* Analysis::hostedShaderIn(const StoredFile& file) const {
  const Cut* cut = cutOf(file);
  if (cut == nullptr) {
    return nullptr;
  }
  return &file == root_.get() ? resolution_.findShader() : cut->findHeader(shader());
}

std::vector<std::shared_ptr<const StoredFile>> Analysis::textsOf(const StoredFile& file) const {
  const HostedShader* hosted = hostedShaderIn(file);
  std::vector<std::shared_ptr<const StoredFile>> texts;
  for (const Excerpt* excerpt : hosted != nullptr ? cutOf(file)->excerptsOf(*hosted) : std::vector<const Excerpt*>()) {
    texts.push_back(cutOf(file)->fileOf(excerpt->name));
  }
  if (texts.empty() || hosted->excerpt.empty()) {
    texts.insert(texts.begin(), file.shared_from_this());
  }
  return texts;
}

std::shared_ptr<const StoredFile> Analysis::textAt(const StoredFile& file, std::optional<std::uint32_t> offset) const {
  const HostedShader* hosted = hostedShaderIn(file);
  return hosted != nullptr ? cutOf(file)->fileAt(*hosted, offset) : file.shared_from_this();
}

conditions::Shader Analysis::family() {
  const Options& options = inference().options;
  return {program().root,
          options,
          conditions::withValuesInForce(settings().declared, options),
          &checked_->resolver(),
          [](const SourceFile& file) { return StoredFile::of(file).skeleton(); },
          findMacrosOfOtherVariants(settings(), options)};
}

void Analysis::checkOther(const conditions::Configuration& other, const Monitor& monitor) {
  Unit& lent = lendUnit();
  lent.retarget(lent.program().root, conditions::configured(inference().options, other));
  checked_->update(monitor);
}

Unit& Analysis::lendUnit() {
  needsInference_ = true;
  return checked_->lend();
}

std::vector<const StoredFile*> Analysis::filesRead() const {
  std::vector<const StoredFile*> files = {root_.get()};
  std::unordered_set<const SourceFile*> seen = {root_.get()};
  for (const auto& item : program().items) {
    for (const Inclusion& inclusion : item->inclusions) {
      if (inclusion.file != nullptr && seen.insert(&wholeOf(*inclusion.file)).second) {
        files.push_back(&StoredFile::of(*inclusion.file).whole());
      }
    }
  }
  return files;
}

IncludeLog Analysis::dependencies() const {
  IncludeLog all = checked_->includeLog();
  all.merge(evidenceResolver_.log());
  all.merge(assumed_.log);
  if (strict_) {
    all.merge(strict_->includeLog());
  }
  all.found.insert(root_);
  return all;
}

std::vector<Report> Analysis::diagnostics(const SourceFile* shown) const {
  const auto isWanted = [&](const DiagnosticKind& kind, const SourceFile* file) {
    return file == nullptr || &wholeOf(*file) == shown || statedSeverity(kind.code, kind.severity) == Severity::Error;
  };
  std::vector<Report> reports = unit().diagnostics(shown != nullptr ? WarningFilter(isWanted) : WarningFilter());
  if (strict_) {
    addHiddenErrors(strict_->unit(), inference().options, reports);
  }
  addRefusedOptions(settings().arguments, inference().options, reports);
  if (const HostedShader* hosted = resolution_.findShader(); hosted != nullptr && choices_.buildTarget == nullptr) {
    addMissingEntryPoint(*resolution_.cut, *hosted, program(), reports);
  }
  if (resolution_.cut != nullptr) {
    addReaderReports(*resolution_.cut, reports);
  }
  return withStatedSeverities(std::move(reports));
}

std::vector<Report> Analysis::withStatedSeverities(std::vector<Report> reports) const {
  // A build needs the engine's files.
  if (choices_.buildTarget == nullptr) {
    foldMissingHostFiles(settings(), reports);
  }
  if (const HostedShader* hosted = resolution_.findShader()) {
    keepSureReports(settings(), *resolution_.cut, *hosted, reports);
  }
  std::ranges::for_each(reports, placeInWholeFiles);
  if (choices_.assumesMacros) {
    conditions::foldBuildNames(reports, inference().options, census());
  }
  std::vector<Report> kept;
  for (Report& report : reports) {
    if (const std::optional<Severity> severity = statedSeverity(report.code, report.severity)) {
      report.severity = *severity;
      kept.push_back(std::move(report));
    }
  }
  return kept;
}

std::optional<Severity> Analysis::statedSeverity(std::string_view code, Severity usual) const {
  // Whoever names Direct3D as the target compiles with DXC.
  const Target* target = settings().arguments.target;
  const bool isForDxc = target != nullptr && target->api == Api::Direct3d;
  std::optional<Severity> severity = usual;
  if (const auto setting = settings().severities.find(code); setting != settings().severities.end()) {
    severity = setting->second;
  } else if (isForDxc && (code == diag::kRefusedByDxc.code || code == diag::kHlslLegacySemantic.code)) {
    severity = Severity::Error;
  }
  return severity == Severity::Warning ? settings().arguments.warningSeverity : severity;
}

ResolvedInclude Analysis::resolveInclude(const SourceFile& includer, std::string_view spelling, bool isAngled) {
  return checked_->resolver().resolve({{&includer}, spelling, isAngled});
}

}  // namespace shaderd::server
