// All the configurations of one shader, and the condition under which each part of its text is read.
//
// The parser and the checker see one configuration at a time. This finds out which ones are worth their time. It walks
// the skeletons of the root and of all that any branch includes, with macros whose values are conditions over
// variables: one variable for each macro that may come from outside. A macro that the source derives from others is
// resolved into those. Whatever is approximate here can only make the choice of configurations worse, as each is then
// really checked.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "frontend/conditions/symbolic_macros.h"

namespace shaderd::conditions {

/// A root with the options in force, and the means to read it.
struct Shader {
  std::shared_ptr<const SourceFile> root;
  Options options;
  DeclaredOptions declared;
  FileSystem* files = nullptr;
  SkeletonSource skeletonOf;
  /// The macros that are not open, though nothing defines them here: each belongs to another variant of the root.
  std::vector<std::string> closedMacros;
};

class ConfigurationSpace {
 public:
  /// The directives and runs of code that the walk follows.
  static constexpr std::size_t kMaxSteps = 500'000;

  /// A directive or a run of code, each time that the walk passes it.
  struct Visit {
    const SourceFile* file = nullptr;
    const Skeleton::Step* step = nullptr;
    Condition when;
  };

  /// A space describes the present text, and must be made anew after an edit.
  ConfigurationSpace(Shader shader, Freedom freedom);
  ConfigurationSpace(const ConfigurationSpace&) = delete;
  ConfigurationSpace& operator=(const ConfigurationSpace&) = delete;

  const Shader& shader() const { return shader_; }
  DecisionDiagram& diagram() { return diagram_; }
  const IdVector<Variable, MacroVariable>& variables() const { return macros_.variables(); }
  /// In the order of the text: code, `#define`s and `#error`s. The values of declared options come first, with no file.
  std::span<const Visit> visits() const { return visits_; }
  /// Whether a bound was passed, so that some text seems to be read less often than it is.
  bool isIncomplete() const { return steps_ > kMaxSteps || diagram_.isExhausted(); }

  /// Null if no configuration reads the file.
  const Skeleton* skeletonOf(const SourceFile& file) const;
  std::vector<const SourceFile*> files() const { return order_; }
  Condition conditionOf(const SourceFile& file, std::uint32_t branch) const;
  Condition conditionAt(const SourceFile& file, std::uint32_t offset) const;

  enum class Faults : std::uint8_t {
    /// Every combination of declared options is real, broken or not.
    Allowed,
    /// Nobody builds what has an `#error`, a missing include or a redefined macro, so those are ruled out if they can
    /// be.
    Avoided,
    /// Faulty configurations are ruled out, even if no solution remains.
    Refused,
  };
  /// Narrows `choices` so that `goal` holds, as near to the options in force as it can, and in no excluded combination.
  std::optional<Choices> solve(Condition goal, Faults faults, const Choices& choices = {});
  bool isExcluded(const Choices& choices) const;
  /// An open macro that code uses, and whose value no test looks at, may be a type as well as a number. It is defined
  /// as its own name, which the checker then finds to be unknown, and concludes nothing from.
  Configuration configurationOf(const Choices& choices) const;
  /// Whether they define a macro of another platform.
  bool leavePlatform(const Choices& choices) const;

 private:
  class Walk;

  struct FileConditions {
    std::shared_ptr<const SourceFile> file;
    std::shared_ptr<const Skeleton> skeleton;
    std::vector<Condition> branches;
    /// Where a `#pragma once` of it has been read.
    Condition once = kNever;
  };

  bool isUsedInCode(std::string_view macro) const;

  Shader shader_;
  DecisionDiagram diagram_;
  SymbolicMacros macros_;
  std::unordered_map<const SourceFile*, FileConditions> files_;
  std::vector<const SourceFile*> order_;
  /// Of the text that is made from the options.
  std::vector<std::shared_ptr<const Skeleton>> optionSkeletons_;
  std::vector<Visit> visits_;
  std::vector<Condition> exclusions_;
  std::vector<Condition> faults_;
  std::size_t steps_ = 0;
};

}  // namespace shaderd::conditions
