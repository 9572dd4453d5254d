// Turns what was guessed about shaders into the settings that state it.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/project/analysis/analysis.h"

namespace shaderd::server {

/// If the report is of an include that was guessed: the include path that would find it. Else empty.
std::string findGuessedFolder(Analysis& analysis, const Report& report);

/// The assumed macros that settings can define. They cannot overrule the source's own definitions, as pinned ones do.
std::vector<conditions::MacroSetting> findStatableMacros(const Analysis& analysis);
/// The value of the key "defines" that sets these macros.
nlohmann::json definesSetting(std::span<const conditions::MacroSetting> macros);

/// Each key with its value as JSON.
using SettingValues = std::map<std::string, std::string>;

class GuessedSettings {
 public:
  /// `folder` is that of the settings file, and holds all the shaders.
  explicit GuessedSettings(std::string folder) : folder_(std::move(folder)) {}

  /// No rule will match it, unless it is then added as a shader.
  void addFile(const std::string& path);
  void addShader(Analysis& shader);
  /// The text of a shaderd.json.
  std::string text() const;

 private:
  void addIncludePaths(Analysis& shader);
  std::map<SettingValues, std::set<std::string>> groupPatterns() const;

  std::string folder_;
  /// By relative path.
  std::map<std::string, SettingValues> files_;
  std::set<std::string> includePaths_;
};

}  // namespace shaderd::server
