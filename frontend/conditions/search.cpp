#include "frontend/conditions/search.h"

#include <algorithm>
#include <array>
#include <utility>

#include "frontend/conditions/covering.h"
#include "frontend/conditions/declarations.h"
#include "frontend/conditions/symbolic_evaluator.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/diagnostics/codes/tools.h"
#include "frontend/preprocess/preamble.h"
#include "frontend/support/format.h"

namespace shaderd::conditions {
namespace {

/// The errors that are listed, and the checks that may go into finding the fewest options for all of them.
constexpr std::size_t kMaxFindings = 100;
constexpr std::size_t kMaxChecks = 4 * kMaxConfigurations;

constexpr auto kLocalMistakes = std::to_array<std::string_view>({
    "syntax",
    "undeclared-name",
    "unknown-type",
    "no-such-member",
    "swizzle-out-of-range",
    "invalid-swizzle",
    "no-matching-overload",
    "type-mismatch",
    "invalid-operands",
    "component-count",
    "invalid-constructor",
    "not-callable",
    "not-indexable",
    "invalid-number",
    "return-mismatch",
    "macro-arguments",
});

bool isSameMistake(const Report& first, const Report& second) {
  return first.location.file == second.location.file && first.location.begin == second.location.begin &&
         first.code == second.code;
}

/// Whether an error in a branch occurs however the open macros are set, and whatever includes its file.
bool isCertain(const Report& error, ConfigurationSpace& space, const Declarations& declarations,
               const NameCensus& census) {
  if (!isLocalMistake(error)) {
    return false;
  }
  const SourceFile& file = *error.location.file;
  const Condition isRead = space.conditionAt(file, error.location.begin);
  const std::uint32_t function = space.skeletonOf(file)->functionAt(error.location.begin);
  const auto isUndecided = [&](Condition condition) {
    return !space.diagram().implies(isRead, condition) && space.diagram().both(isRead, condition) != kNever;
  };
  const std::string_view missing = missingNameOf(error);
  for (const std::string_view name :
       missing.empty() || error.code == "no-such-member" ? namesAround(error.location) : std::vector{missing}) {
    const Mention mention{fingerprintOfText(name), function};
    const bool isUnknownMacro = isInCapitals(name) && declarations.find(&file, mention).empty();
    if (isUnknownMacro || std::ranges::any_of(declarations.conditionsBehind(&file, mention), isUndecided)) {
      return false;
    }
  }
  if (missing.empty()) {
    return true;
  }
  // Another includer may declare it, or a host, or an extension of another driver.
  const NameCount count = census(missing);
  return !missing.starts_with("gl_") && !missing.starts_with('_') && !count.isDeclared && count.files < 2;
}

/// A shader's configurations with its open macros set free. The declared options are its first variables here too.
class OpenMacros {
 public:
  explicit OpenMacros(const Shader& shader) : space_(shader, Freedom::Open), declarations_(space_) {}

  /// Whether they can bring in the name that an error misses, while the options stay as they are.
  bool canMend(const Report& error, const Choices& options) {
    const std::string_view name = missingNameOf(error);
    const Skeleton* skeleton = error.location.file != nullptr ? space_.skeletonOf(*error.location.file) : nullptr;
    if (name.empty() || skeleton == nullptr) {
      return false;
    }
    Choices fixed;
    for (std::uint32_t index = 0;
         index < space_.variables().size() && space_.variables()[Variable(index)].option != nullptr; ++index) {
      const std::int64_t value = options[Variable(index)].representative();
      fixed.set(Variable(index), {value, value});
    }
    DecisionDiagram& diagram = space_.diagram();
    const Condition isRead = space_.conditionAt(*error.location.file, error.location.begin);
    const Mention mention{fingerprintOfText(name), skeleton->functionAt(error.location.begin)};
    return std::ranges::any_of(declarations_.find(error.location.file, mention), [&](const Declarations::Entry& entry) {
      const std::optional<Choices> way =
          diagram.holds(entry.when, fixed) ? std::nullopt : diagram.narrow(diagram.both(isRead, entry.when), fixed);
      return way && !space_.leavePlatform(*way);
    });
  }

 private:
  ConfigurationSpace space_;
  Declarations declarations_;
};

}  // namespace

bool isLocalMistake(const Report& error) {
  return std::ranges::count(kLocalMistakes, error.code) > 0;
}

Report inConfiguration(Report report, const Options& options, const Configuration& cause, bool isDeclared) {
  if (!cause.empty()) {
    report.message = Message{&diag::kInConfiguration, {}, {report.message, describe(cause)}}.text();
  }
  report.severity = isDeclared ? report.severity : std::max(report.severity, Severity::Warning);
  report.defines.emplace();
  for (const Define& define : configured(options, cause).defines) {
    report.defines->push_back(spellDefine(define));
  }
  return report;
}

Search::Search(const Shader& shader, Unit& unit, std::span<const Report> known, const std::atomic<bool>* isCancelled)
    : shader_(shader), unit_(unit), isCancelled_(isCancelled), known_(known.begin(), known.end()) {}

std::vector<Search::Goal> Search::meetingsOf(ConfigurationSpace& space, const SourceFile* only) {
  DecisionDiagram& diagram = space.diagram();
  const Declarations declarations(space);
  std::vector<Goal> goals;
  for (std::size_t index = 0; index < space.visits().size(); ++index) {
    const ConfigurationSpace::Visit& visit = space.visits()[index];
    if (only != nullptr && visit.file != only) {
      continue;
    }
    std::vector<Condition> meetings{visit.when};
    for (const Mention& use : visit.step->uses) {
      // A local that the same run of code declares hides its namesakes in other blocks.
      const auto declaresIt = [&use](const DeclaredName& it) {
        return it.name == use.name && it.function == use.function;
      };
      if (use.function != 0 && std::ranges::any_of(visit.step->declarations, declaresIt)) {
        continue;
      }
      for (const Condition alternative : declarations.conditionsBehind(visit.file, use)) {
        meetings.push_back(diagram.both(visit.when, alternative));
        meetings.push_back(diagram.without(visit.when, alternative));
      }
      // The union of many declarations' conditions can be huge, so it is not formed where one of them always holds.
      const std::vector<Declarations::Entry> entries = declarations.find(visit.file, use);
      if (std::ranges::none_of(entries,
                               [&](const Declarations::Entry& it) { return diagram.implies(visit.when, it.when); })) {
        meetings.push_back(diagram.without(visit.when, declarations.whereDeclared(visit.file, use)));
      }
    }
    for (const DeclaredName& name : visit.step->declarations) {
      for (const Declarations::Entry& other : declarations.find(visit.file, name)) {
        meetings.push_back(other.visit < index ? diagram.both(visit.when, other.when) : kNever);
      }
    }
    std::ranges::sort(meetings);
    meetings.erase(std::unique(meetings.begin(), meetings.end()), meetings.end());
    for (const Condition meeting : meetings) {
      if (meeting > kAlways) {
        goals.push_back({meeting, {visit.file, visit.step->range.begin, visit.step->range.end}});
      }
    }
  }
  return goals;
}

void Search::checkDeclaredOptions(const SourceFile* only, bool mayAssume) {
  if (shader_.declared.options.empty()) {
    return;
  }
  ConfigurationSpace space(shader_, Freedom::Declared);
  const std::vector<Goal> goals = meetingsOf(space, only);
  std::vector<Condition> conditions(goals.size());
  std::ranges::transform(goals, conditions.begin(), &Goal::condition);
  const Cover chosen = cover(space, conditions, ConfigurationSpace::Faults::Allowed);
  // A host that rewrites the source's options also leaves out the shaders that they switch off.
  const bool mayBeSwitchedOff = std::ranges::all_of(shader_.declared.options, &DeclaredOption::isPinned);
  const auto isWanted = [&](const Report& error) {
    if (mayBeSwitchedOff && error.code == diag::kErrorDirective.code) {
      return false;
    }
    return only == nullptr || only == shader_.root.get() || error.location.file == only ||
           std::ranges::count(error.includedFrom, only, &Location::file) > 0;
  };
  std::optional<OpenMacros> open;
  for (const Choices& choices : chosen.configurations) {
    for (const Report& error : errorsIn(space.configurationOf(choices))) {
      if (isWanted(error) && isNew(error) &&
          !(mayAssume && (open ? *open : open.emplace(shader_)).canMend(error, choices))) {
        add(error, space.configurationOf(fewestOptions(space, goals, error, choices)), true);
      }
    }
  }
  reportBounds(space, goals, chosen.missed);
}

Choices Search::fewestOptions(ConfigurationSpace& space, std::span<const Goal> goals, const Report& error,
                              Choices choices) {
  // The meeting that exposed the error mostly asks for just what it takes.
  constexpr std::size_t kMaxCandidates = 6;
  std::vector<Choices> candidates;
  for (const Goal& goal : goals) {
    const bool isThere = goal.place.file == error.location.file && goal.place.begin <= error.location.begin &&
                         error.location.begin <= goal.place.end;
    if (isThere && space.diagram().holds(goal.condition, choices)) {
      candidates.push_back(space.solve(goal.condition, ConfigurationSpace::Faults::Allowed).value_or(choices));
    }
  }
  std::ranges::stable_sort(candidates, {}, [](const Choices& it) { return it.changed().size(); });
  candidates.resize(std::min(candidates.size(), kMaxCandidates));
  const auto isEnough = [&](const Choices& fewer) {
    return checked_.size() < kMaxChecks && !space.isExcluded(fewer) && occursIn(error, space.configurationOf(fewer));
  };
  if (const auto enough = std::ranges::find_if(candidates, isEnough); enough != candidates.end()) {
    choices = *enough;
  }
  for (const Variable variable : choices.changed()) {
    Choices fewer = choices;
    fewer.set(variable, {});
    if (isEnough(fewer)) {
      choices = std::move(fewer);
    }
  }
  return choices;
}

void Search::checkOpenBranches(const SourceFile& file, const NameCensus& census) {
  const std::shared_ptr<const Skeleton> skeleton = shader_.skeletonOf(file);
  if (std::ranges::all_of(std::span(skeleton->branches).subspan(1), &Skeleton::Branch::isGuard)) {
    return;
  }
  ConfigurationSpace space(shader_, Freedom::Open);
  const auto simplestWayTo = [&](Condition condition) {
    std::optional<Choices> choices = space.solve(condition, ConfigurationSpace::Faults::Refused);
    const auto isOpen = [&](Variable changed) { return space.variables()[changed].kind == Freedom::Open; };
    const bool counts = choices && !space.leavePlatform(*choices) && std::ranges::any_of(choices->changed(), isOpen);
    return counts ? choices : std::nullopt;
  };
  std::vector<Goal> goals;
  std::vector<Condition> conditions;
  for (const ConfigurationSpace::Visit& visit : space.visits()) {
    if (visit.file == &file && visit.step->kind == Skeleton::Step::Kind::Code && simplestWayTo(visit.when)) {
      goals.push_back({visit.when, {&file, visit.step->range.begin, visit.step->range.end}});
      conditions.push_back(visit.when);
    }
  }
  const Cover chosen = cover(space, conditions, ConfigurationSpace::Faults::Refused);
  std::optional<Declarations> declarations;
  for (const Choices& choices : chosen.configurations) {
    const std::vector<Report> errors = errorsIn(space.configurationOf(choices));
    const bool lacksFile = std::ranges::count(errors, diag::kIncludeNotFound.code, &Report::code) > 0;
    for (const Report& error : errors) {
      if (error.location.file != &file || !isNew(error) || (lacksFile && !missingNameOf(error).empty())) {
        continue;
      }
      const SourceRange branch = skeleton->branches[skeleton->branchAt(error.location.begin)].text;
      const auto isInBranch = [&](const Report& it) {
        return it.location.file == &file && branch.contains(it.location.begin);
      };
      const std::optional<Choices> simplest = simplestWayTo(space.conditionAt(file, error.location.begin));
      if (!simplest || std::cmp_greater(std::ranges::count_if(errors, isInBranch), kMaxErrorsOfOpenBranch)) {
        continue;
      }
      const Configuration cause = space.configurationOf(*simplest);
      if (isCertain(error, space, declarations ? *declarations : declarations.emplace(space), census) &&
          checked_.size() < kMaxChecks && occursIn(error, cause)) {
        add(error, cause, false);
      }
    }
  }
  reportBounds(space, goals, chosen.missed);
}

std::vector<Report> Search::errorsIn(const Configuration& configuration) {
  if (const auto found = std::ranges::find(checked_, configuration, &Checked::configuration); found != checked_.end()) {
    return found->errors;
  }
  if (isCancelled_ != nullptr && *isCancelled_) {
    return {};
  }
  unit_.retarget(shader_.root, configured(shader_.options, configuration), *shader_.files);
  std::vector<Report> errors = unit_.update(isCancelled_) ? unit_.errors() : std::vector<Report>();
  // The preamble's text changes with the next configuration.
  const SourceFile* preamble = unit_.program().preamble.get();
  const Location start{shader_.root.get()};
  for (Report& error : errors) {
    error.location = error.location.file == preamble ? start : error.location;
    std::erase_if(error.includedFrom, [&](const Location& it) { return it.file == preamble; });
    std::erase_if(error.notes, [&](const Report::Note& it) { return it.location.file == preamble; });
    std::erase_if(error.remedies, [&](const Report::Remedy& it) { return it.location.file == preamble; });
  }
  return checked_.emplace_back(Checked{configuration, std::move(errors)}).errors;
}

bool Search::occursIn(const Report& error, const Configuration& configuration) {
  return !configuration.empty() &&
         std::ranges::any_of(errorsIn(configuration), [&](const Report& it) { return isSameMistake(it, error); });
}

bool Search::isNew(const Report& error) const {
  return findings_.size() <= kMaxFindings &&
         std::ranges::none_of(known_, [&](const Report& it) { return isSameMistake(it, error); });
}

void Search::add(const Report& error, const Configuration& cause, bool isDeclared) {
  known_.push_back(error);
  if (findings_.size() < kMaxFindings) {
    findings_.push_back(inConfiguration(error, shader_.options, cause, isDeclared));
    return;
  }
  const Message message{&diag::kMoreConfigurationErrors, {}, {std::to_string(kMaxFindings)}};
  findings_.push_back(
      {message.kind->code, message.kind->severity, message.text(), error.location, {}, error.includedFrom});
}

void Search::reportBounds(const ConfigurationSpace& space, std::span<const Goal> goals,
                          std::span<const std::size_t> missed) {
  const auto addWarning = [this](const Message& message) -> Report& {
    const Report report{message.kind->code, message.kind->severity, message.text(), {shader_.root.get()}};
    return findings_.emplace_back(report);
  };
  const auto hasTooManyValues = [](const DeclaredOption& option) { return option.values.size() > kMaxTerms; };
  if (space.isIncomplete() || std::ranges::any_of(space.shader().declared.options, hasTooManyValues)) {
    addWarning({&diag::kConditionsTooComplex});
  }
  if (missed.empty()) {
    return;
  }
  constexpr std::size_t kMaxNotes = 20;
  Report& report = addWarning(
      {&diag::kTooManyConfigurations, {}, {counted(missed.size(), "combination"), std::to_string(kMaxConfigurations)}});
  for (const std::size_t index : missed.first(std::min(missed.size(), kMaxNotes))) {
    if (const Location place = goals[index].place; place.file != nullptr && place.file->path != kPreamblePath) {
      report.notes.push_back({{place.file, place.begin, place.begin}, Message{&diag::kUncheckedHere}.text()});
    }
  }
}

}  // namespace shaderd::conditions
