// The errors of a check are turned into *needs*: a name that is missing, or an `#error` that is reached. A need's
// *goal* is the condition under which it goes away, in the decision diagram. A *round* joins as many goals as can hold
// together, the most used name first, solves for the cheapest macros that satisfy them, and checks the shader again.
//
// The next round takes back a need that is still there, since its macro did not help, and takes up those of the code
// that the macros have brought in.
#include "frontend/conditions/assumptions.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "frontend/conditions/declarations.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/support/format.h"

namespace shaderd::conditions {
namespace {

constexpr std::string_view kSyntaxCode = "syntax";
/// Each is a check of the shader. A macro often brings in code that needs another.
constexpr int kMaxRounds = 8;
/// The missing names that one round solves for, the most used first.
constexpr std::size_t kMaxNeeds = 200;

constexpr std::size_t kMaxMeanings = 2;

std::vector<std::string_view> wordsOfSyntaxError(const Report& report) {
  const bool isInText = report.code == kSyntaxCode && report.location.file != nullptr;
  return isInText ? namesAround(report.location) : std::vector<std::string_view>();
}

bool quotes(const Report& report, std::string_view word) {
  return report.message.find(inQuotes(word)) != std::string::npos;
}

/// Something that an error asks of the configuration.
struct Need {
  /// A missing name, or the text of an `#error`.
  std::string subject;
  bool isErrorDirective = false;
  Location location;
  std::size_t count = 0;
  Condition goal;
};

class Assumer {
 public:
  Assumer(const Shader& shader, Unit& unit, const NameCensus& census, Location kept)
      : shader_(shader), unit_(unit), census_(census), space_(shader, Freedom::Open), declarations_(space_) {
    const Condition isKept = kept.file != nullptr ? space_.conditionAt(*kept.file, kept.begin) : kAlways;
    base_ = diagram_.holds(isKept, {}) ? isKept : kAlways;
  }

  std::vector<Assumption> run() && {
    for (int round = 0; round < kMaxRounds; ++round) {
      const std::vector<Report> reports = unit_.errors();
      const std::vector<Need> needs = needsOf(reports);
      // A name that is still missing where it was did not hang on the macro after all.
      const bool wasWrong = std::erase_if(met_, [&](const Need& need) { return isAmong(need, needs); }) > 0;
      solve();
      const bool hasNew = round + 1 < kMaxRounds && (meet(needs) || assumeEmptyNames(reports));
      if (!hasNew && !wasWrong) {
        break;
      }
      unit_.retarget(shader_.root, configured(shader_.options, configurationOf(gather())), *shader_.files);
      unit_.update();
    }
    return gather();
  }

 private:
  static bool isAmong(const Need& need, std::span<const Need> needs) {
    return std::ranges::any_of(
        needs, [&](const Need& other) { return other.subject == need.subject && other.location == need.location; });
  }

  static std::vector<Need> needsOf(std::span<const Report> reports) {
    std::vector<Need> needs;
    std::map<std::string, std::size_t, std::less<>> places;
    const auto add = [&](std::string_view subject, const Report& report) {
      const auto [place, isNew] = places.try_emplace(std::string(subject), needs.size());
      if (isNew) {
        needs.push_back({place->first, report.code == diag::kErrorDirective.code, report.location});
      }
      ++needs[place->second].count;
    };
    for (const Report& report : reports) {
      for (const std::string_view subject : subjectsOf(report)) {
        add(subject, report);
      }
    }
    std::ranges::stable_sort(needs, std::greater(), &Need::count);
    return needs;
  }

  Condition goalOf(const Need& need) {
    const Skeleton* skeleton = space_.skeletonOf(*need.location.file);
    if (skeleton == nullptr) {
      return kNever;
    }
    const Condition isRead = space_.conditionAt(*need.location.file, need.location.begin);
    if (need.isErrorDirective) {
      return diagram_.negate(isRead);
    }
    Condition isDeclared = kNever;
    const Mention mention{fingerprintOfText(need.subject), skeleton->functionAt(need.location.begin)};
    std::size_t ways = 0;
    for (const Declarations::Entry& entry : declarations_.find(need.location.file, mention)) {
      // The checker has found those that are read now to be something else, such as fields.
      if (!diagram_.holds(entry.when, choices_)) {
        isDeclared = diagram_.either(isDeclared, entry.when);
        ++ways;
      }
    }
    // To pick one of many meanings would be a blind guess, where the name can as well be left to the build.
    return ways > kMaxMeanings && isBuildName(need.subject, census_) ? kNever : diagram_.both(isRead, isDeclared);
  }

  /// An `#error` may also change a host's option: the host runs the shader only where that is so.
  std::optional<Choices> solutionOf(Condition goal, bool isForErrorDirective = false) {
    std::optional<Choices> choices = space_.solve(goal, ConfigurationSpace::Faults::Refused);
    const auto mayChange = [&](Variable changed) {
      const MacroVariable& macro = space_.variables()[changed];
      if (macro.option != nullptr) {
        return macro.option->isPinned && (isForErrorDirective || !choices_[changed].holdsDefault());
      }
      return macro.kind == Freedom::Open && !macro.isPlatform;
    };
    return choices && std::ranges::all_of(choices->changed(), mayChange) ? choices : std::nullopt;
  }

  void solve() {
    goal_ = base_;
    for (const Need& need : met_) {
      goal_ = diagram_.both(goal_, need.goal);
    }
    choices_ = solutionOf(goal_).value_or(Choices());
  }

  /// Returns whether any can be met, together with those that are already.
  bool meet(std::span<const Need> needs) {
    const std::size_t earlier = met_.size();
    std::optional<Choices> best;
    for (Need need : needs.first(std::min(needs.size(), kMaxNeeds))) {
      need.goal = tried_.contains(need.subject) ? kNever : goalOf(need);
      const Condition joined = diagram_.both(goal_, need.goal);
      if (std::optional<Choices> choices = solutionOf(joined, need.isErrorDirective)) {
        goal_ = joined;
        best = std::move(choices);
        tried_.insert(need.subject);
        met_.push_back(std::move(need));
      }
    }
    choices_ = best.value_or(choices_);
    return met_.size() > earlier;
  }

  bool assumeEmptyNames(std::span<const Report> reports) {
    const std::size_t earlier = emptyNames_.size();
    for (const Report& report : reports) {
      const std::string_view name = strayNameOf(report);
      if (isBuildName(name, census_) &&
          !diagram_.holds(declarations_.whereDeclared(nullptr, {fingerprintOfText(name)}), choices_)) {
        emptyNames_.emplace(name);
      }
    }
    return emptyNames_.size() > earlier;
  }

  std::vector<Assumption> gather() {
    std::vector<Assumption> result;
    const std::vector<Variable> changed = choices_.changed();
    const Configuration configuration = space_.configurationOf(choices_);
    for (std::size_t index = 0; index < changed.size(); ++index) {
      Choices others = choices_;
      others.set(changed[index], {});
      const auto need = std::ranges::find_if(met_, [&](const Need& it) { return !diagram_.holds(it.goal, others); });
      const bool isForName = need != met_.end() && !need->isErrorDirective;
      const std::string subject = isForName ? need->subject : "";
      result.push_back(
          {configuration.macros[index],
           isForName ? inQuotes(subject) + " is declared only then" : "the shader stops at an error otherwise",
           subject});
    }
    for (const std::string& name : emptyNames_) {
      result.push_back({{name, ""}, "several files use it as an attribute, and none declares it", name});
    }
    return result;
  }

  const Shader& shader_;
  Unit& unit_;
  const NameCensus& census_;
  ConfigurationSpace space_;
  DecisionDiagram& diagram_ = space_.diagram();
  Declarations declarations_;
  Condition base_;
  std::vector<Need> met_;
  std::set<std::string> tried_;
  std::set<std::string> emptyNames_;
  /// All that `base_` and `met_` ask, and the way to it.
  Condition goal_;
  Choices choices_;
};

}  // namespace

Configuration configurationOf(std::span<const Assumption> assumptions) {
  Configuration configuration;
  for (const Assumption& assumption : assumptions) {
    configuration.macros.push_back(assumption.macro);
  }
  return configuration;
}

std::vector<std::string_view> subjectsOf(const Report& report) {
  if (report.code == diag::kErrorDirective.code) {
    return {report.message};
  }
  if (const std::string_view name = missingNameOf(report); !name.empty()) {
    return {name};
  }
  // An unknown word where a qualifier or an attribute belongs is a syntax error, not an undeclared name.
  std::vector<std::string_view> words = wordsOfSyntaxError(report);
  std::erase_if(words, [&](std::string_view word) { return !isInCapitals(word) || !quotes(report, word); });
  return words;
}

std::string_view strayNameOf(const Report& report) {
  const std::vector<std::string_view> names = wordsOfSyntaxError(report);
  return names.size() > 1 && isInCapitals(names[0]) && quotes(report, names[1]) ? names[0] : std::string_view();
}

std::vector<Assumption> assumeMacros(const Shader& shader, Unit& unit, const NameCensus& census, Location kept) {
  return Assumer(shader, unit, census, kept).run();
}

}  // namespace shaderd::conditions
