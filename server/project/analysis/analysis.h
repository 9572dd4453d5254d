// A root file, checked with the options that its settings and its text call for.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/project/analysis/assumption_watch.h"
#include "server/project/analysis/checked_unit.h"
#include "server/project/analysis/configuration.h"

namespace shaderd::server {

/// Follows the project's edits and settings by itself, and does the work in `update`. Where the options are a guess
/// and there are errors, it tries the other guesses. Where names are missing, it assumes the macros that bring them in.
class Analysis : private FileObserver {
 public:
  Analysis(Project& project, std::shared_ptr<const StoredFile> root, AnalysisChoices choices);
  ~Analysis() override;
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  /// Gives the results of a new analysis, but does not check again what the earlier roots had in common with this one.
  void retarget(std::shared_ptr<const StoredFile> root, AnalysisChoices choices);

  /// After this has thrown `Cancelled`, only `retarget` may follow.
  void update(const Monitor& monitor = {});
  bool isUpToDate() const;

  Project& project() const { return project_; }
  /// A whole file. The program may be of an excerpt.
  const std::shared_ptr<const StoredFile>& root() const { return root_; }
  const AnalysisChoices& choices() const { return choices_; }
  /// Whether an edit of `file` may change the results.
  bool dependsOn(const SourceFile& file) const;

  // The rest needs an analysis that is up to date, and holds until the next edit.

  const Unit& unit() const { return checked_->unit(); }
  const Program& program() const { return unit().program(); }
  const Settings& settings() const { return resolution_.settings; }
  const Inference& inference() const { return resolution_.inference; }
  /// The one in force among the settings' variants; empty if none is.
  const std::string& variant() const { return resolution_.variant; }
  const std::vector<DetectedHost>& hosts() const { return resolution_.hosts; }
  /// The name of the one that is checked among the root's shaders. May be empty if there is only one.
  const std::string& shader() const { return resolution_.shader; }
  /// The names of all, if there are several.
  std::vector<std::string> shaderNames() const;
  /// How the root, or a whole file that it includes, is cut. Null if it is read as it is.
  const Cut* cutOf(const StoredFile& file) const;
  /// What the shader reads of a whole file, if it includes that: the file itself, or its excerpts.
  std::vector<std::shared_ptr<const StoredFile>> textsOf(const StoredFile& file) const;
  /// Of those, the one that has the position, or else the first that has any text.
  std::shared_ptr<const StoredFile> textAt(const StoredFile& file, std::optional<std::uint32_t> offset) const;
  /// Whether a user's choice of a variant names the shader or the variant that is in force.
  bool isIn(std::string_view name) const { return name == variant() || name == shader(); }
  /// Changes whenever `update` finds something to do. No two analyses share a value.
  std::uint64_t revision() const { return revision_; }

  /// The root and the whole files that the program includes, each once.
  std::vector<const StoredFile*> filesRead() const;
  /// The files that it read, and the others that the options were inferred from.
  IncludeLog dependencies() const;
  /// Whether the results may depend on which files the workspace has.
  bool usesListing() const { return checked_->includeLog().usesListing || assumed_.log.usesListing; }

  /// The assumed macros are part of the configuration in force.
  const std::vector<conditions::Assumption>& assumptions() const { return assumed_.macros; }
  /// Whether the header of the choices is read only by an assumption.
  bool isHeaderAssumed() const { return assumed_.reachesHeader; }
  /// The project's, which remembers what it is asked.
  conditions::NameCensus census() const;
  const std::map<std::string, conditions::NameCount, std::less<>>& censusAnswers() const { return censusAnswers_; }
  /// Returns whether an answer that was used has changed, which puts the analysis out of date.
  bool noteCensusChanged();

  /// The root in all its configurations.
  conditions::Shader family();
  /// These two leave the analysis out of date, but for its settings and inference. After `checkOther`, the unit, the
  /// program and the files read are those of `other`.
  void checkOther(const conditions::Configuration& other, const Monitor& monitor);
  Unit& lendUnit();

  /// With the severities that the settings ask for, and with places in whole files. Given the whole file that is
  /// `shown`, it may leave out the warnings and hints of the others.
  std::vector<Report> diagnostics(const SourceFile* shown = nullptr) const;
  /// The same for other reports. It leaves out those that are switched off, and those that a host leaves in doubt.
  std::vector<Report> withStatedSeverities(std::vector<Report> reports) const;
  FileSystem& fileSystem() { return checked_->resolver(); }
  /// How an `#include` in one of its files resolves.
  ResolvedInclude resolveInclude(const SourceFile& includer, std::string_view spelling, bool isAngled);

 private:
  void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) override;
  void noteWorkspaceChanged() override;

  /// Nothing if the code is switched off.
  std::optional<Severity> statedSeverity(std::string_view code, Severity usual) const;
  /// Null if the file is read as it is.
  const HostedShader* hostedShaderIn(const StoredFile& file) const;

  void checkWithGuesses(const Monitor& monitor);
  void inferAndCheck(const Monitor& monitor);
  /// Whether edits have brought evidence for an alternative, or have removed the need for a lenient one.
  bool hasNewEvidence() const;
  void tryAlternatives(const Monitor& monitor);
  /// Makes `checked` if there is none.
  void check(std::unique_ptr<CheckedUnit>& checked, const Options& options, const Monitor& monitor);

  // assumed_macros.cpp

  void forgetAssumptions();
  void followAssumptions(const Monitor& monitor);
  /// Returns whether the errors ask for something new that a macro could bring.
  bool watchErrors();
  void assumeMissing(const Location& kept, const Monitor& monitor);
  void assume(std::span<const conditions::Assumption> assumptions, const Monitor& monitor);
  void checkAfresh(const Monitor& monitor);

  Project& project_;
  std::shared_ptr<const StoredFile> root_;
  AnalysisChoices choices_;

  IncludeResolver evidenceResolver_;
  std::optional<std::vector<EntryPointCandidate>> entryPoints_;
  Resolution resolution_;
  /// The options before any alternative was adopted, and the subjects of those that were. Nothing until they are tried.
  std::optional<Options> firstGuess_;
  std::vector<std::string> adoptedSubjects_;

  struct Assumed {
    std::vector<conditions::Assumption> macros;
    /// Empty unless only another variant includes the header.
    std::string variant;
    bool reachesHeader = false;
    /// Of the search for the macros, which reads inactive includes too.
    IncludeLog log;
  } assumed_;
  AssumptionWatch watch_;
  mutable std::map<std::string, conditions::NameCount, std::less<>> censusAnswers_;

  std::unique_ptr<CheckedUnit> checked_;
  /// While a lenient version is adopted: the file in the version that it replaced, whose errors become warnings.
  std::unique_ptr<CheckedUnit> strict_;
  /// For trials. Only a batch keeps it.
  std::unique_ptr<CheckedUnit> spare_;
  bool needsInference_ = true;
  std::uint64_t revision_ = 0;
};

/// Applies `-Werror` and `-w`.
void applyWarningPolicy(const CompilerArguments& arguments, std::vector<Report>& reports);

}  // namespace shaderd::server
