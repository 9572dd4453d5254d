// The options that say what a shader is compiled for, shared by the command line and the `args` setting.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/model/options.h"
#include "server/project/options/option_table.h"

namespace shaderd::server {

/// A value of `--target-env`.
struct Target {
  std::string_view name;
  Api api = Api::Vulkan;
  int vulkanVersion = 10;
  int spirvVersion = 10;
  /// Nothing if it serves both.
  std::optional<Language> language;
};

std::span<const Target> allTargets();
/// Null for an unknown name.
const Target* findTarget(std::string_view name);

std::string_view languageOption(Language language);
/// "460", "300es", "150compatibility"; a space may come before the profile.
std::optional<GlslVersion> parseGlslVersion(std::string_view text);
std::string describeGlslVersion(GlslVersion version);

/// What the user has stated. Whatever is absent gets inferred.
struct CompilerArguments {
  std::optional<Language> language;
  std::optional<Stage> stage;
  const Target* target = nullptr;
  std::optional<int> spirvVersion;
  std::optional<GlslVersion> defaultVersion;
  std::string entryPoint;
  bool autoMapsBindings = false;
  bool autoMapsLocations = false;
  bool keepsUncalled = false;
  /// What warnings become; nothing if they are dropped.
  std::optional<Severity> warningSeverity = Severity::Warning;

  GlslOptions glsl;
  BindingOptions bindings;
  /// `Stage::Any` stands for all stages. The last that applies wins.
  std::vector<std::pair<Stage, int>> defaultSets;
  ModuleOptions module;
  LanguageFeatures features;
  HlslOptions hlsl;
  bool hasProfile = false;
  bool hasYear = false;

  std::vector<Define> defines;
  bool replacesMacros = false;
  std::string preamble;
  /// Absolute.
  std::vector<std::string> includePaths;

  /// Why options of a build command could not be applied.
  std::vector<std::string> droppedOptions;

  /// Replaces an earlier definition of the name.
  void define(std::string_view name, std::string_view value);
  void undefine(std::string_view name);
};

/// Options that write to `arguments`. Paths are relative to `folder`.
OptionTable compilerOptions(CompilerArguments& arguments, const std::string& folder);

/// Fills in the options that are never inferred. The stage must be set.
void copyStated(const CompilerArguments& arguments, Options& options);

}  // namespace shaderd::server
