// Looks for the mistakes that the configuration in force does not show.
//
// There are too many configurations to check each, but a mistake needs only a few places of the text to be read
// together. A meeting is such a set of places, and its goal is the condition under which they are all read. The search
// covers the goals with few configurations, and runs the checker on each. Where that finds a new error, it takes back
// one option after another, to find a set that is enough for the error and of which none can be left out.
#pragma once

#include <atomic>
#include <span>
#include <utility>
#include <vector>

#include "frontend/conditions/build_names.h"
#include "frontend/conditions/configuration_space.h"
#include "frontend/unit/unit.h"

namespace shaderd::conditions {

/// Says in which configuration of `options` a report occurs. It stays an error only if all of that is declared.
Report inConfiguration(Report report, const Options& options, const Configuration& cause, bool isDeclared);

/// Whether a statement makes the mistake by itself. Others depend on the stage, the target or the rest of the shader,
/// which an open macro may well stand for.
bool isLocalMistake(const Report& error);
/// A branch with more errors than this is in another dialect, or for another host.
inline constexpr std::size_t kMaxErrorsOfOpenBranch = 4;

/// Runs the checks of one shader in a unit of the caller's, which it retargets.
class Search {
 public:
  /// `known` are the reports of the configuration in force, which are not found again.
  Search(const Shader& shader, Unit& unit, std::span<const Report> known,
         const std::atomic<bool>* isCancelled = nullptr);

  /// Checks every branch that declared options reach, and every meeting of two places: a use without a declaration, a
  /// use with each alternative declaration, and two declarations of one name. Each error names a smallest set of
  /// options that brings it about. With `only`, just the meetings in that file. With `mayAssume`, an error that
  /// an open macro would mend is left to the build.
  void checkDeclaredOptions(const SourceFile* only = nullptr, bool mayAssume = false);
  /// Checks the branches of one file that only open macros reach. An error there is a warning, and only if no setting
  /// of the other macros could mend it.
  void checkOpenBranches(const SourceFile& file, const NameCensus& census);

  /// A search that passed a bound has a warning here on what it left out.
  std::vector<Report> takeFindings() { return std::move(findings_); }
  /// How many configurations were checked.
  std::size_t checkCount() const { return checked_.size(); }

 private:
  struct Goal {
    Condition condition;
    Location place;
  };
  struct Checked {
    Configuration configuration;
    std::vector<Report> errors;
  };

  static std::vector<Goal> meetingsOf(ConfigurationSpace& space, const SourceFile* only);
  std::vector<Report> errorsIn(const Configuration& configuration);
  bool occursIn(const Report& error, const Configuration& configuration);
  bool isNew(const Report& error) const;
  void add(const Report& error, const Configuration& cause, bool isDeclared);
  Choices fewestOptions(ConfigurationSpace& space, std::span<const Goal> goals, const Report& error, Choices choices);
  void reportBounds(const ConfigurationSpace& space, std::span<const Goal> goals, std::span<const std::size_t> missed);

  const Shader& shader_;
  Unit& unit_;
  const std::atomic<bool>* isCancelled_;
  std::vector<Report> known_;
  std::vector<Checked> checked_;
  std::vector<Report> findings_;
};

}  // namespace shaderd::conditions
