#include "server/project/analysis/guessed_settings.h"

#include <algorithm>
#include <vector>

#include "server/project/inference/names.h"
#include "server/project/settings/settings_edit.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The options that neither the file's name nor its `#version` decides. Direct3D is left out: to state it is to ask for
/// DXC's verdict, and the code may be for FXC.
SettingValues guessedOptions(const Analysis& shader) {
  const Options& options = shader.inference().options;
  const NameHints name = hintsFromName(shader.root()->path);
  const bool isGlsl = options.language == Language::Glsl;
  SettingValues values;
  for (const auto& [subject, value, reason] : shader.inference().reasons) {
    if ((subject == "language" && name.language != options.language) ||
        (subject == "stage" && isGlsl && options.stage != Stage::Any && name.stage != options.stage) ||
        (subject == "target" && (isGlsl || options.targetsSpirv()))) {
      values[subject] = jsonText(value);
    } else if (subject == "version" && isGlsl && reason != "#version") {
      values["defaultVersion"] = jsonText(value);
    }
  }
  std::vector<std::string> words;
  if (!isGlsl && options.hlsl.year != Options().hlsl.year) {
    words = {"-HV", std::to_string(options.hlsl.year)};
  }
  if (options.hlsl.enables16BitTypes) {
    words.emplace_back("-enable-16bit-types");
  }
  if (!words.empty()) {
    values["args"] = jsonText(words);
  }
  return values;
}

std::vector<std::string> membersOf(const SettingValues& values) {
  std::vector<std::string> members;
  for (const auto& [key, value] : values) {
    members.push_back(jsonText(key) + ": " + value);
  }
  return members;
}

}  // namespace

std::string findGuessedFolder(Analysis& analysis, const Report& report) {
  const Location& name = report.location;
  if (report.code != "guessed-include" || name.end - name.begin < 2) {
    return {};
  }
  const std::string_view quoted = name.file->text.slice(name.begin, name.end);
  return analysis.resolveInclude(*name.file, quoted.substr(1, quoted.size() - 2), quoted[0] == '<').folder;
}

std::vector<conditions::MacroSetting> findStatableMacros(const Analysis& analysis) {
  std::vector<conditions::MacroSetting> macros = conditions::configurationOf(analysis.assumptions()).macros;
  std::erase_if(macros, [](const conditions::MacroSetting& macro) { return macro.isPinned; });
  return macros;
}

nlohmann::json definesSetting(std::span<const conditions::MacroSetting> macros) {
  nlohmann::json defines = nlohmann::json::object();
  for (const conditions::MacroSetting& macro : macros) {
    defines[macro.name] = macro.value ? nlohmann::json(*macro.value) : nlohmann::json(false);
  }
  return defines;
}

void GuessedSettings::addShader(Analysis& shader) {
  // A host and a variant have options of their own.
  const bool isPlain = shader.hosts().empty() && shader.variant().empty();
  SettingValues values = isPlain ? guessedOptions(shader) : SettingValues();
  if (const auto macros = findStatableMacros(shader); !macros.empty() && shader.variant().empty()) {
    values["defines"] = jsonText(definesSetting(macros));
  }
  files_[relativePath(shader.root()->path, folder_)] = std::move(values);
  addIncludePaths(shader);
}

void GuessedSettings::addFile(const std::string& path) {
  files_.try_emplace(relativePath(path, folder_));
}

void GuessedSettings::addIncludePaths(Analysis& shader) {
  for (const Report& report : shader.diagnostics()) {
    if (const std::string folder = findGuessedFolder(shader, report); !folder.empty()) {
      includePaths_.insert(relativePath(folder, folder_));
    }
  }
}

/// A pattern for the extension where all its files agree, so that new ones follow; else one for each file.
std::map<SettingValues, std::set<std::string>> GuessedSettings::groupPatterns() const {
  std::map<std::string, std::set<SettingValues>> valuesByPattern;
  const auto patternOfKind = [](const std::string& path) {
    const std::string_view name = fileNameOf(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? patternOfPath(path) : "*" + patternOfPath(name.substr(dot)).substr(1);
  };
  for (const auto& [path, values] : files_) {
    valuesByPattern[patternOfKind(path)].insert(values);
  }
  std::map<SettingValues, std::set<std::string>> patterns;
  for (const auto& [path, values] : files_) {
    if (const std::string kind = patternOfKind(path); !values.empty()) {
      patterns[values].insert(jsonText(valuesByPattern[kind].size() == 1 ? kind : patternOfPath(path)));
    }
  }
  return patterns;
}

std::string GuessedSettings::text() const {
  std::vector<std::string> rules;
  for (const auto& [values, patterns] : groupPatterns()) {
    rules.push_back("{\n      " + join(membersOf(values), ",\n      ") + ",\n      \"files\": [\n        " +
                    join(std::vector(patterns.begin(), patterns.end()), ",\n        ") + "\n      ]\n    }");
  }
  std::vector<std::string> members;
  if (!includePaths_.empty()) {
    members.push_back("\"includePaths\": " + jsonText(includePaths_));
  }
  if (!rules.empty()) {
    members.push_back("\"rules\": [\n    " + join(rules, ",\n    ") + "\n  ]");
  }
  return members.empty() ? "{}\n" : "{\n  " + join(members, ",\n  ") + "\n}\n";
}

}  // namespace shaderd::server
