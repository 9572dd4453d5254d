// What the user has said about one file, and the reader of the schema in which they say it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/conditions/configuration.h"
#include "frontend/diagnostics/diagnostic.h"
#include "server/project/hosts/host_syntax.h"
#include "server/project/options/compiler_arguments.h"
#include "server/project/settings/jsonc.h"
#include "server/project/settings/style.h"

namespace shaderd::server {

struct Settings;

/// Sends the includes that start with `prefix` to `folder`.
struct PathMapping {
  /// Without slashes at its ends. Its last name may be `*`, which `$1` in `folder` then stands for.
  std::string prefix;
  /// If relative, it is tried below each folder that the including file lies in. Its last name may be a pattern.
  std::string folder;

  bool operator==(const PathMapping&) const = default;
};

/// One of several ways to compile a file.
struct Variant {
  std::string name;
  std::function<void(Settings&)> apply;
  /// Whether it defines a macro that only a guess connects with it. A build takes such a variant only by name.
  bool isGuess = false;
};

/// The includes that come with an engine, which may not be at hand.
struct HostFiles {
  /// As in `HostCondition::includes`.
  std::vector<std::string> prefixes;
  /// Patterns of the folders that installers put them in. `~` is the user's home.
  std::vector<std::string> folders;
  /// The subset of the prefixes under which a project keeps empty files, which the host replaces.
  std::vector<std::string> placeholders;
  /// What to do if one is missing.
  std::string advice;
};

/// An object with "groups", "values" and "bindings" for running the file.
struct KeptInputs {
  std::shared_ptr<const JsonNode> object;
  /// The one that it names files from.
  std::string folder;
};

struct Settings {
  CompilerArguments arguments;
  std::vector<PathMapping> pathMappings;
  /// Endings to try on the name in an `#include`.
  std::vector<std::string> includeSuffixes;
  /// The preamble of `Stage::Any` goes before that of any stage.
  std::map<Stage, std::string> preambles;
  /// Empty to have it detected.
  std::string preset;
  HostSyntax syntax;
  HostFiles hostFiles;
  /// Whether the host completes the shader with text that is unknown here.
  bool isFragment = false;
  /// The names that the host makes from a variable's, which `$` stands for.
  std::vector<std::string> derivedNames;
  /// Patterns of the files that a shader uses with no `#include`.
  std::vector<std::string> library;
  std::vector<Variant> variants;
  /// The first value of each is in force, unless `arguments` define it.
  conditions::DeclaredOptions declared;
  /// By diagnostic code. No severity switches the code off.
  std::map<std::string, std::optional<Severity>, std::less<>> severities;
  /// The shader whose outputs are this one's inputs. Empty to go by the file's stem.
  std::string previousStage;
  FormatStyle format;
  /// Whether checks of whole folders skip the file.
  bool isExcluded = false;
  /// Whether the editor is told of its mistakes while it is not open.
  bool hasWorkspaceDiagnostics = true;
  /// The weakest first.
  std::vector<KeptInputs> inputs;
  /// The paths of the files that these come from.
  std::vector<std::string> sources;
};

/// One object in the schema of shaderd.json.
struct SettingsLayer {
  JsonNode root;
  std::vector<SettingsProblem> problems;
};

/// Also finds the mistakes in every rule and variant.
std::shared_ptr<const SettingsLayer> parseSettings(std::string_view text);

/// Adds to `settings` what `layer` says about the file at `path`. The layer's paths are relative to `folder`; if that
/// is empty, as for a host's table, they stay relative.
void applySettings(const std::shared_ptr<const SettingsLayer>& layer, const std::string& folder,
                   const std::string& path, Settings& settings);

/// The keys of the schema.
std::vector<std::string_view> settingsKeys();

}  // namespace shaderd::server
