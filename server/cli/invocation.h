// What every command that reads shaders has in common: its options, its project and its files.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/cli/command.h"
#include "server/cli/findings.h"
#include "server/platform/file_io.h"
#include "server/project/analysis/analysis.h"
#include "server/project/index/name_census.h"

namespace shaderd::server {

/// Writes a file in one step; `-` is standard output, where a terminal gets no control characters. Prints what goes
/// wrong.
ExitStatus writeOutput(const std::string& path, std::string_view bytes);

/// The paths of the files that an analysis has read, settings included.
std::vector<std::string> inputPathsOf(const Analysis& analysis);

class Invocation {
 public:
  Invocation();

  /// Reads the compiler's options and the command's `ownOptions`. Returns a status if the command is already over,
  /// because the words were wrong or asked for help.
  std::optional<ExitStatus> parse(const Command& command, std::span<const std::string> words, OptionTable ownOptions);

  const std::vector<std::string>& operands() const { return operands_; }
  /// What the command line says, without any settings file.
  const CompilerArguments& stated() const { return stated_; }
  /// Lays the command line over a file's settings. It guesses no includes and no macros, as a build must not.
  AnalysisChoices choices() const;
  Project& project() { return project_; }

  std::string absolutePath(std::string_view operand) const;
  /// Makes the project around an operand a root: the nearest folder with a shaderd.json or a repository.
  void addRootAround(const std::string& path, bool isFolder);
  /// The root around a file or, if there is none, its folder.
  std::string searchedFolderOf(const std::string& path) const;
  /// The files there that may be shaders or headers.
  std::vector<std::string> listFilesAround(const std::string& path) const;

  /// Null, after a message, if the file cannot be read. `-` is standard input.
  std::shared_ptr<const StoredFile> read(std::string_view operand);
  /// Null, after a message, if the file cannot be read or lacks the variant that was asked for.
  std::unique_ptr<Analysis> analyze(const std::string& operand, const Target* buildTarget = nullptr);

  Finding findingOf(const Report& report, const Analysis& analysis) const;
  /// The mistakes in the settings files that have been read.
  std::vector<Finding> settingsFindings();
  /// Writes the mistakes in settings, and then `findings`, to standard error.
  void printFindings(const std::vector<Finding>& findings);

 private:
  const FilesByStem& listingAround(const std::string& path);
  conditions::NameCount countName(const std::string& path, std::string_view name);

  std::string folder_;
  CompilerArguments stated_;
  std::vector<std::string> compilerWords_;
  std::vector<std::string> operands_;
  std::string variant_;
  std::string inputName_ = "<stdin>";
  std::shared_ptr<const StoredFile> input_;

  SystemDisk disk_;
  Project project_;
  std::mutex listingMutex_;
  std::map<std::string, FilesByStem> listingsByFolder_;
  std::mutex censusMutex_;
  std::map<std::string, std::shared_ptr<const NameCounts>> censusByFolder_;
};

}  // namespace shaderd::server
