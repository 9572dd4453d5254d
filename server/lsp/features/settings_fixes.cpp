// The quick fixes that record a guess in shaderd.json: the folder of an include, or what the build defines.
#include <algorithm>

#include "frontend/conditions/spellings.h"
#include "server/lsp/features/code_actions.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "server/lsp/settings_file.h"
#include "server/project/analysis/file_reports.h"
#include "server/project/analysis/guessed_settings.h"
#include "server/project/settings/settings_edit.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kAddIncludePathCommand = "shaderd.addIncludePath";
constexpr std::string_view kAddDefinesCommand = "shaderd.addDefines";

struct AddDefinesArguments {
  std::string uri;
  /// As the setting has them.
  Json defines;
  SHADERD_JSON_FIELDS(uri, defines)
};

struct AddIncludePathArguments {
  std::string uri;
  std::string folder;
  SHADERD_JSON_FIELDS(uri, folder)
};

Json definesAction(const Document& document, std::span<const conditions::MacroSetting> macros) {
  std::vector<std::string> words;
  for (const conditions::MacroSetting& macro : macros) {
    words.push_back(spellSetting(macro));
  }
  const std::string title = "Define " + join(words, ", ") + " for " +
                            std::string(fileNameOf(document.analysis().root()->path)) + " in shaderd.json";
  const Json command = {{"title", title},
                        {"command", kAddDefinesCommand},
                        {"arguments", Json::array({AddDefinesArguments{document.uri(), definesSetting(macros)}})}};
  return {{"title", title}, {"kind", "quickfix"}, {"command", command}};
}

}  // namespace

void addDefineActions(Server& /*server*/, const Document& document, const Location& range, std::vector<Json>& actions) {
  const Analysis& analysis = document.analysis();
  for (const Report& report : findReportsIn(analysis, document.file())) {
    const std::optional<Define> define = conditions::guessDefineFor(report);
    if (define && report.location.begin <= range.end && range.begin <= report.location.end) {
      actions.push_back(definesAction(document, std::vector<conditions::MacroSetting>{{define->name, define->value}}));
    }
  }
  // An assumption has no mark in the text, so its fix is on the first line, and on those that show its reason.
  const SourceText& text = document.file().text;
  const std::uint32_t line = text.lineOf(range.begin);
  const auto isShown = [&](const conditions::Assumption& it) {
    return line == 0 || conditions::countWord(text.line(line), it.macro.name) > 0 ||
           (!it.subject.empty() && conditions::countWord(text.line(line), it.subject) > 0);
  };
  const std::vector<conditions::MacroSetting> assumed = findStatableMacros(analysis);
  if (!assumed.empty() && std::ranges::any_of(analysis.assumptions(), isShown)) {
    actions.push_back(definesAction(document, assumed));
  }
}

void addIncludePathActions(Server& /*server*/, const Document& document, const Location& range,
                           std::vector<Json>& actions) {
  for (const Report& report : findReportsIn(document.analysis(), document.file())) {
    const Location& name = report.location;
    const bool isInRange = name.begin <= range.end && range.begin <= name.end;
    const std::string folder = isInRange ? findGuessedFolder(document.analysis(), report) : "";
    if (!folder.empty()) {
      const std::string title =
          "Add '" + relativePath(folder, folderOf(settingsPathFor(document))) + "' to includePaths in shaderd.json";
      const Json command = {{"title", title},
                            {"command", kAddIncludePathCommand},
                            {"arguments", Json::array({AddIncludePathArguments{document.uri(), folder}})}};
      actions.push_back({{"title", title}, {"kind", "quickfix"}, {"command", command}});
    }
  }
}

void registerSettingsFixes(Server& server) {
  server.onCommand(std::string(kAddIncludePathCommand), [&server](const Json& json, const protocol::Reply& reply) {
    const auto arguments = json.at(0).get<AddIncludePathArguments>();
    server.answerAbout(arguments.uri, reply, [&server, arguments](const Document& document) {
      const std::string folder = relativePath(arguments.folder, folderOf(settingsPathFor(document)));
      changeSettings(server, document, [&](std::string text) { return withIncludePath(std::move(text), folder); });
      return Json();
    });
  });
  server.onCommand(std::string(kAddDefinesCommand), [&server](const Json& json, const protocol::Reply& reply) {
    const auto arguments = json.at(0).get<AddDefinesArguments>();
    server.answerAbout(arguments.uri, reply, [&server, arguments](const Document& document) {
      const std::string file = relativePath(document.analysis().root()->path, folderOf(settingsPathFor(document)));
      const std::string defines = protocol::serialize(arguments.defines);
      changeSettings(server, document,
                     [&](std::string text) { return withRule(std::move(text), file, "defines", defines); });
      return Json();
    });
  });
}

}  // namespace shaderd::server
