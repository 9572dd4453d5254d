// What another compiler's command line asks of the run itself: outputs, messages and modes.
#pragma once

#include <cstdint>
#include <string>

#include "server/cli/module_steps.h"

namespace shaderd::server {

/// The tables in `server/project/options/foreign` set these, by names that no user types.
struct DriverOptions {
  enum class Format : std::uint8_t { Binary, Initializer, Numbers };

  bool wantsHelp = false;
  bool wantsVersion = false;
  bool wantsBareVersion = false;
  bool wantsLimits = false;

  bool readsStandardInput = false;
  bool compilesEach = false;
  bool links = false;
  bool matchesStages = false;
  bool wantsSpirv = false;
  bool onlyPreprocesses = false;
  ModuleSteps steps;

  std::string output;
  Format format = Format::Binary;
  std::string variable;
  bool wantsAssembly = false;
  bool wantsGlslangListing = false;
  std::string assemblyFile;
  std::string headerFile;
  std::string preprocessedFile;

  bool wantsOnlyDependencies = false;
  bool wantsDependencies = false;
  std::string dependencyFile;
  std::string dependencyTarget;
  bool listsIncludes = false;

  std::string messageFile;
  bool isSilent = false;
  bool isQuiet = false;
  bool showsColumns = false;
  bool showsAbsolutePaths = false;

  /// The options that set these fields.
  OptionTable options();
};

}  // namespace shaderd::server
