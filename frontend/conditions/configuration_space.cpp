#include "frontend/conditions/configuration_space.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "frontend/conditions/symbolic_evaluator.h"
#include "frontend/preprocess/preamble.h"
#include "frontend/support/limits.h"

namespace shaderd::conditions {

namespace {

/// Whether it has too many values to try each.
bool isSlider(const DeclaredOption& option) {
  constexpr std::size_t kMaxDistinctValues = 8;
  return option.values.size() > kMaxDistinctValues;
}

/// A slider's numbers with a point are all the same to the checker, and no test can look at them.
void keepFirstFraction(DeclaredOption& option) {
  bool hasFraction = false;
  const auto isFurtherFraction = [&hasFraction](const std::optional<std::string>& value) {
    return value && value->find('.') != std::string::npos &&
           value->find_first_not_of("-.0123456789") == std::string::npos && std::exchange(hasFraction, true);
  };
  if (isSlider(option)) {
    std::vector<std::optional<std::string>> kept;
    for (std::optional<std::string>& value : option.values) {
      if (!isFurtherFraction(value)) {
        kept.push_back(std::move(value));
      }
    }
    option.values = std::move(kept);
  }
}

/// For each value, one that code cannot tell from it: of a slider's many whole numbers, those between the smallest and
/// the largest are alike. Tests still see every value.
std::vector<std::size_t> findAlikeValues(const DeclaredOption& option) {
  std::vector<std::size_t> leaders(option.values.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  std::vector<std::pair<std::int64_t, std::size_t>> integers;
  for (std::size_t index = 0; isSlider(option) && index < option.values.size(); ++index) {
    const std::string text = option.values[index].value_or("");
    std::int64_t number = 0;
    if (!text.empty() &&
        std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size()) {
      integers.emplace_back(number, index);
    }
  }
  std::ranges::sort(integers);
  for (std::size_t rank = 1; rank + 1 < integers.size(); ++rank) {
    leaders[integers[rank].second] = integers[1].second;
  }
  return leaders;
}

}  // namespace

class ConfigurationSpace::Walk {
 public:
  explicit Walk(ConfigurationSpace& space) : space_(space), diagram_(space.diagram_), macros_(space.macros_) {}

  void run() {
    const Shader& shader = space_.shader_;
    stack_ = {shader.root.get()};
    for (const Skeleton::Step& step : readText(defineLines(shader.options.defines)).steps) {
      if (step.kind == Kind::Define) {
        macros_.define(step, kAlways);
      }
    }
    for (const std::string& name : shader.options.pinnedMacros) {
      macros_.pin(name);
    }
    for (const std::string& name : shader.closedMacros) {
      macros_.close(Word::of(TokenKind::Identifier, name));
    }
    declareOptions(shader.declared);
    stack_.clear();
    if (!shader.options.preamble.empty()) {
      auto preamble = std::make_shared<const SourceFile>(
          SourceFile{std::string(kPreamblePath), SourceText(shader.options.preamble)});
      stack_ = {shader.root.get()};
      walkFile(enter(preamble, std::make_shared<const Skeleton>(readSkeleton(preamble->text))), kAlways);
      stack_.clear();
    }
    walkFile(enter(shader.root), kAlways);
  }

 private:
  using Kind = Skeleton::Step::Kind;

  const Skeleton& readText(std::string text) {
    return *space_.optionSkeletons_.emplace_back(
        std::make_shared<const Skeleton>(readSkeleton(SourceText(std::move(text)))));
  }

  void declareOptions(const DeclaredOptions& declared) {
    for (const DeclaredOption& option : declared.options) {
      std::string text;
      for (const std::optional<std::string>& value : option.values) {
        text += value ? defineLines({{option.name, *value}}) : "";
      }
      std::span<const Skeleton::Step> steps = readText(std::move(text)).steps;
      std::vector<const Skeleton::Step*> definitions;
      for (const std::optional<std::string>& value : option.values) {
        const bool isDefine = value && !steps.empty() && steps.front().kind == Kind::Define;
        definitions.push_back(isDefine ? &steps.front() : nullptr);
        steps = steps.subspan(isDefine ? 1 : 0);
      }
      if (definitions.empty() || macros_.variables().size() >= SymbolicMacros::kMaxVariables) {
        continue;
      }
      const std::vector<Condition> conditions = macros_.declare(option, definitions);
      const std::vector<std::size_t> leaders = findAlikeValues(option);
      std::vector<Condition> merged(definitions.size(), kNever);
      for (std::size_t index = 0; index < definitions.size(); ++index) {
        merged[leaders[index]] = diagram_.either(merged[leaders[index]], conditions[index]);
      }
      for (std::size_t index = 0; index < definitions.size(); ++index) {
        if (definitions[index] != nullptr && merged[index] != kNever) {
          space_.visits_.push_back({nullptr, definitions[index], merged[index]});
        }
      }
    }
    for (const std::string& exclusion : declared.exclusions) {
      const Skeleton& text = readText("#if " + exclusion);
      if (text.branches.size() > 1) {
        space_.exclusions_.push_back(evaluate(text.branches[1].test));
      }
    }
  }

  FileConditions& enter(const std::shared_ptr<const SourceFile>& file, std::shared_ptr<const Skeleton> skeleton = {}) {
    FileConditions& entered = space_.files_[file.get()];
    if (!entered.file) {
      entered.file = file;
      entered.skeleton = skeleton ? std::move(skeleton) : space_.shader_.skeletonOf(*file);
      entered.branches.assign(entered.skeleton->branches.size(), kNever);
      space_.order_.push_back(file.get());
    }
    return entered;
  }

  Condition evaluate(std::span<const Word> test) {
    return evaluateTest(test, macros_, [this](std::string_view name) { return resolve(name, true) != nullptr; });
  }

  void walkFile(FileConditions& file, Condition whole) {
    stack_.insert(stack_.begin(), file.file.get());
    const Skeleton& skeleton = *file.skeleton;
    file.branches[Skeleton::kWholeFile] = diagram_.either(file.branches[Skeleton::kWholeFile], whole);
    struct OpenConditional {
      Condition outside;
      /// Where no branch has been taken yet.
      Condition remaining;
    };
    std::vector<OpenConditional> open;
    Condition when = whole;
    for (auto step = skeleton.steps.begin(); step != skeleton.steps.end() && ++space_.steps_ <= kMaxSteps; ++step) {
      if (step->kind == Kind::EndIf) {
        when = open.back().outside;
        open.pop_back();
      } else if (step->kind != Kind::Branch) {
        carryOut(*step, when, file);
      } else {
        const Skeleton::Branch& branch = skeleton.branches[step->branch];
        if (branch.previous == Skeleton::kWholeFile) {
          open.push_back({when, when});
        }
        when = open.back().remaining == kNever ? kNever : diagram_.both(open.back().remaining, testOf(branch));
        open.back().remaining = diagram_.without(open.back().remaining, when);
        file.branches[step->branch] = diagram_.either(file.branches[step->branch], when);
        if (when == kNever) {
          const auto beginOf = [](const Skeleton::Step& it) { return it.range.begin; };
          step = std::ranges::lower_bound(step + 1, skeleton.steps.end(), branch.text.end, {}, beginOf) - 1;
        }
      }
    }
    stack_.erase(stack_.begin());
  }

  Condition testOf(const Skeleton::Branch& branch) {
    if (branch.isGuard) {
      macros_.close(*std::find_if(branch.test.rbegin(), branch.test.rend(),
                                  [](const Word& word) { return word.is(TokenKind::Identifier); }));
    }
    return branch.test.empty() ? kAlways : evaluate(branch.test);
  }

  void carryOut(const Skeleton::Step& step, Condition when, FileConditions& file) {
    switch (step.kind) {
      case Kind::Include:
        include(step.words, when, 0);
        return;
      case Kind::Once:
        file.once = diagram_.either(file.once, when);
        return;
      case Kind::Undef:
        macros_.undefine(step.words.front(), when);
        return;
      case Kind::Define:
        macros_.define(step, when);
        break;
      case Kind::Error:
        space_.faults_.push_back(when);
        break;
      default:
        break;
    }
    space_.visits_.push_back({file.file.get(), &step, when});
  }

  void include(std::span<const Word> words, Condition when, std::size_t expansions) {
    if (words.empty() || when == kNever || expansions > limits::kNesting || ++space_.steps_ > kMaxSteps) {
      return;
    }
    if (words.front().is(TokenKind::Identifier)) {
      for (const MacroCase& macro : macros_.casesOf(words.front(), false)) {
        if (macro.definition != nullptr) {
          include(std::span(macro.definition->words).subspan(1), diagram_.both(when, macro.when), expansions + 1);
        }
      }
      return;
    }
    const std::shared_ptr<const SourceFile> found =
        resolve(words.front().is(TokenKind::String) ? words.front().text : spell(words), false);
    // A file that includes itself does so again under the same condition, unless a guard ends it.
    if (!found || stack_.size() > limits::kIncludeDepth || std::ranges::count(stack_, found.get()) > 1) {
      space_.faults_.push_back(when);
      return;
    }
    FileConditions& file = enter(found);
    if (const Condition again = diagram_.without(when, file.once); again != kNever) {
      walkFile(file, again);
    }
  }

  /// `name` has its quotes or angle brackets.
  std::shared_ptr<const SourceFile> resolve(std::string_view name, bool isProbe) {
    if (name.size() < 2) {
      return nullptr;
    }
    const auto [known, isNew] = resolved_.try_emplace({stack_.front(), std::string(name), isProbe});
    if (isNew) {
      const IncludeRequest request{stack_, name.substr(1, name.size() - 2), name.front() == '<', isProbe};
      known->second = space_.shader_.files->findInclude(request).file;
    }
    return known->second;
  }

  ConfigurationSpace& space_;
  DecisionDiagram& diagram_;
  SymbolicMacros& macros_;
  /// From the present file to the root.
  std::vector<const SourceFile*> stack_;
  std::map<std::tuple<const SourceFile*, std::string, bool>, std::shared_ptr<const SourceFile>> resolved_;
};

ConfigurationSpace::ConfigurationSpace(Shader shader, Freedom freedom)
    : shader_(std::move(shader)), macros_(diagram_, shader_.options, freedom, shader_.root->path) {
  std::ranges::for_each(shader_.declared.options, keepFirstFraction);
  Walk(*this).run();
  faults_.insert(faults_.end(), macros_.redefinitions().begin(), macros_.redefinitions().end());
  std::erase_if(faults_, [](Condition fault) { return fault <= kAlways; });
}

const Skeleton* ConfigurationSpace::skeletonOf(const SourceFile& file) const {
  const auto found = files_.find(&file);
  return found != files_.end() ? found->second.skeleton.get() : nullptr;
}

Condition ConfigurationSpace::conditionOf(const SourceFile& file, std::uint32_t branch) const {
  const auto found = files_.find(&file);
  return found != files_.end() ? found->second.branches[branch] : kNever;
}

Condition ConfigurationSpace::conditionAt(const SourceFile& file, std::uint32_t offset) const {
  const Skeleton* skeleton = skeletonOf(file);
  return skeleton != nullptr ? conditionOf(file, skeleton->branchAt(offset)) : kNever;
}

std::optional<Choices> ConfigurationSpace::solve(Condition goal, Faults faults, const Choices& choices) {
  // A union of all that is to be avoided could be huge, so only what a solution runs into is taken from the goal.
  std::optional<Choices> solution = diagram_.narrow(goal, choices);
  std::vector<Condition> unavoidable;
  while (solution) {
    const auto isMet = [&](Condition bad) {
      return diagram_.holds(bad, *solution) && std::ranges::count(unavoidable, bad) == 0;
    };
    const auto excluded = std::ranges::find_if(exclusions_, isMet);
    const auto fault = faults == Faults::Allowed ? faults_.end() : std::ranges::find_if(faults_, isMet);
    const bool isHard = excluded != exclusions_.end();
    if (!isHard && fault == faults_.end()) {
      break;
    }
    const Condition bad = isHard ? *excluded : *fault;
    const Condition smaller = diagram_.without(goal, bad);
    std::optional<Choices> better = diagram_.isExhausted() ? std::nullopt : diagram_.narrow(smaller, choices);
    const bool isFoul = better && !isHard && leavePlatform(*better) && !leavePlatform(*solution);
    if (better && !isFoul) {
      goal = smaller;
      solution = std::move(better);
    } else if (!isHard && (faults == Faults::Avoided || diagram_.holds(bad, {}))) {
      unavoidable.push_back(bad);
    } else {
      return std::nullopt;
    }
  }
  return solution;
}

bool ConfigurationSpace::isExcluded(const Choices& choices) const {
  return std::ranges::any_of(exclusions_, [&](Condition exclusion) { return diagram_.holds(exclusion, choices); });
}

Configuration ConfigurationSpace::configurationOf(const Choices& choices) const {
  Configuration configuration;
  for (const Variable changed : choices.changed()) {
    const MacroVariable& variable = variables()[changed];
    const std::int64_t value = choices[changed].representative();
    MacroSetting setting{variable.name, std::to_string(value), variable.kind == Freedom::Pinned};
    if (variable.option != nullptr) {
      setting = {variable.name, variable.option->values[static_cast<std::size_t>(value)], variable.option->isPinned};
    } else if (setting.isPinned && value == SymbolicMacros::kUndefined) {
      setting.value.reset();
    } else if (!variable.isEvaluated && isUsedInCode(variable.name)) {
      setting.value = variable.name;
    }
    const auto isNumber = [](const std::optional<std::string>& it) { return it.value_or("1") != "1"; };
    setting.isNumeric = variable.option != nullptr ? std::ranges::any_of(variable.option->values, isNumber)
                                                   : !variable.comparedValues.empty();
    configuration.macros.push_back(std::move(setting));
  }
  return configuration;
}

bool ConfigurationSpace::isUsedInCode(std::string_view macro) const {
  const NameKey name = fingerprintOfText(macro);
  return std::ranges::any_of(visits_, [name](const Visit& visit) {
    const Skeleton::Step& step = *visit.step;
    return std::ranges::binary_search(step.uses, name, {}, &Mention::name) ||
           (step.kind == Skeleton::Step::Kind::Define && std::ranges::count(step.declarations.front().head, name) > 0);
  });
}

bool ConfigurationSpace::leavePlatform(const Choices& choices) const {
  return std::ranges::any_of(choices.changed(), [this](Variable changed) { return variables()[changed].isPlatform; });
}

}  // namespace shaderd::conditions
