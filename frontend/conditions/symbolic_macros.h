// What each macro is at one point of a text, in all configurations at once.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/conditions/configuration.h"
#include "frontend/conditions/decision_diagram.h"
#include "frontend/conditions/skeleton.h"

namespace shaderd::conditions {

/// Which macros may differ from the options in force. Each level includes those before it.
enum class Freedom : std::uint8_t {
  Declared,
  /// The macros that are tested where nothing has defined them.
  Open,
  /// The macros that the source or the options define.
  Pinned,
};

/// What a variable of the diagram stands for.
struct MacroVariable {
  std::string name;
  Freedom kind = Freedom::Open;
  /// For a declared option, whose value number N is the variable's value N. Other variables' values are the macro's.
  const DeclaredOption* option = nullptr;
  /// Whether the source defines it under some condition, so that a build is unlikely to.
  bool isDerived = false;
  bool isPlatform = false;
  /// Whether a test looks at its value, and not only at whether it is defined.
  bool isEvaluated = false;
  /// The numbers that it is compared with.
  std::vector<std::int64_t> comparedValues;
};

/// A macro's definition or value under one condition.
struct MacroCase {
  Condition when;
  /// Its `#define`, or else the variable that is its value, or else the number that the language gives it.
  const Skeleton::Step* definition = nullptr;
  Variable variable;
  std::optional<std::int64_t> number;

  bool isDefined() const { return definition != nullptr || variable || number; }
};

class SymbolicMacros {
 public:
  /// The value of a pinned macro's variable that stands for not being defined.
  static constexpr std::int64_t kUndefined = kDefaultValue + 1;
  /// Bounds the depth of the diagram. Further macros keep the values in force.
  static constexpr std::size_t kMaxVariables = 4096;

  SymbolicMacros(DecisionDiagram& diagram, const Options& options, Freedom freedom, std::string_view rootPath);

  /// `definitions` has a `#define` or null for each value. Returns the condition of each.
  std::vector<Condition> declare(const DeclaredOption& option, std::span<const Skeleton::Step* const> definitions);
  void define(const Skeleton::Step& definition, Condition when);
  void undefine(const Word& name, Condition when);
  /// Keeps a macro from being set from outside, as an include guard is not.
  void close(const Word& name);
  /// Has later definitions passed over.
  void pin(std::string_view name) { macros_[fingerprintOfText(name)].isPinned = true; }

  /// The cases exclude each other, and leave no configuration out. `mayPin` is false for a macro that serves as a
  /// constant.
  std::vector<MacroCase> casesOf(const Word& name, bool mayPin = true);

  DecisionDiagram& diagram() { return diagram_; }
  Language language() const { return options_.language; }
  IdVector<Variable, MacroVariable>& variables() { return variables_; }
  const IdVector<Variable, MacroVariable>& variables() const { return variables_; }
  /// The conditions under which a macro gets a second, different definition.
  const std::vector<Condition>& redefinitions() const { return redefinitions_; }

 private:
  struct MacroState {
    std::vector<MacroCase> cases;
    /// Where it is still as it came from outside, until a test asks what that is.
    Condition untouched = kAlways;
    Variable pin;
    bool isClosed = false;
    bool isPinned = false;
    bool hasDefinition = false;
  };

  Variable addVariable(MacroVariable variable);
  void replace(MacroState& macro, const MacroCase& replacement);
  void resolveOutside(const Word& name, MacroState& macro);

  DecisionDiagram& diagram_;
  const Options& options_;
  Freedom freedom_;
  /// In lower case, without its folder and extension.
  std::string rootName_;
  std::unordered_map<NameKey, MacroState> macros_;
  IdVector<Variable, MacroVariable> variables_;
  std::vector<Condition> redefinitions_;
};

}  // namespace shaderd::conditions
