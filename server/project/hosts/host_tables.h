// The hosts that are built in. The build generates them from the tables in server/project/hosts/tables.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "server/project/inference/names.h"
#include "server/project/settings/settings.h"

namespace shaderd::server {

/// The value of `preset` that switches detection off.
inline constexpr std::string_view kNoPreset = "none";

/// Holds if each list that is not empty has an element that holds.
struct HostCondition {
  /// Patterns of the absolute path.
  std::vector<std::string_view> files;
  /// Names in code, and the starts of lines.
  std::vector<std::string_view> words;
  std::vector<std::string_view> lines;
  /// Names that are declared; names that are used while none of them is declared; words or lines that are all absent.
  std::vector<std::string_view> declared;
  std::vector<std::string_view> undeclared;
  std::vector<std::string_view> without;
  /// The starts of included names. `<` stands for a bare name in angle brackets.
  std::vector<std::string_view> includes;
  /// Names of what lies in an enclosing folder.
  std::vector<std::string_view> markers;
  /// Nothing may suggest the other language.
  std::optional<Language> language;
};

/// Every run needs what detects each host, and few need any host's settings. So those are read on their first use.
struct Host {
  /// Settings for some of the host's files.
  struct Case {
    HostCondition when;
    /// If not empty, the case is a guess that is taken only if the file has fewer errors with it, and this is the
    /// reason.
    std::string_view guess;
  };

  std::string_view name;
  /// The text of its table.
  std::string_view json;
  std::vector<HostCondition> detect;
  std::vector<Case> cases;
  /// Whether it applies on top of another host.
  bool combines = false;
  bool hasReader = false;
  std::optional<Language> language;
  /// What it calls in the place of `main`.
  std::vector<std::string_view> entryPoints;
  /// Its own extensions, without their dots.
  std::vector<std::pair<std::string_view, FileRole>> extensions;

  /// Whether it is a programming language, whose strings are shaders for some other host.
  bool embeds() const;

  const std::shared_ptr<const SettingsLayer>& layer() const;
  /// For one of `cases`.
  std::shared_ptr<const SettingsLayer> layerOf(const Case& special) const;
  /// The reader that the table names at its top level, if any.
  HostSyntax syntax() const;
};

/// In the order in which they are tried.
std::span<const Host> allHosts();
/// Null for an unknown name.
const Host* findHost(std::string_view name);
/// The host that embeds, and has the extension of `path`. Null if there is none.
const Host* findHostOfProgram(std::string_view path);
std::vector<std::string_view> presetNames();

/// The keys that a table has besides those of shaderd.json.
inline constexpr std::string_view kHostTableKeys =
    "detect extensions entryPoints cases combines priority when guess reader title hostFiles fragment derivedNames";

}  // namespace shaderd::server
