#include "server/project/settings/compile_commands.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// Null unless `entry` is an object that has it.
const nlohmann::json& memberOf(const nlohmann::json& entry, std::string_view key) {
  static const nlohmann::json kNull;
  const auto member = entry.find(key);
  return member != entry.end() ? *member : kNull;
}

std::string stringOf(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

std::string programNameOf(std::string_view word) {
  const std::string name = lowerCase(word.substr(word.find_last_of("/\\") + 1));
  return name.substr(0, name.size() - (name.ends_with(".exe") ? 4 : 0));
}

std::vector<std::string> wordsOfEntry(const nlohmann::json& entry) {
  std::vector<std::string> words = splitCommand(stringOf(memberOf(entry, "command")));
  for (const nlohmann::json& word : memberOf(entry, "arguments")) {
    words.push_back(stringOf(word));
  }
  const bool runsShell = words.size() == 3 && isAmong(programNameOf(words[0]), "cmd sh bash");
  return runsShell ? splitCommand(words[2]) : words;
}

/// An operator of the shell, or a redirection.
bool endsCommand(const std::string& word) {
  return isAmong(word, "&& || ; |") || word.starts_with('>') || word.starts_with('<') || word.starts_with("2>");
}

/// Whether it can stand before the program that a command is there to run.
bool isLauncher(const std::string& word) {
  return isAmong(programNameOf(word), "env ccache sccache shaderd cmake -e") || word.find('=') != std::string::npos;
}

}  // namespace

CompileCommands::CompileCommands(std::string_view text, const std::string& folder, const Reader& read) {
  // Most of these files are large and list only C++, so they are not worth parsing.
  if (text.find("glsl") == std::string_view::npos && text.find("dxc") == std::string_view::npos) {
    return;
  }
  for (const nlohmann::json& json : nlohmann::json::parse(text, nullptr, false)) {
    Entry entry{.folder = resolvePath(folder, stringOf(memberOf(json, "directory"))),
                .outputName = std::string(fileNameOf(stringOf(memberOf(json, "output"))))};
    entry.file = resolvePath(entry.folder, stringOf(memberOf(json, "file")));
    const std::vector<std::string> words = wordsOfEntry(json);
    for (auto first = words.begin(); first != words.end();) {
      const auto last = std::find_if(first, words.end(), endsCommand);
      if (last - first > 1 && *first == "cd") {
        entry.folder = resolvePath(entry.folder, *std::prev(last));
      } else {
        add(entry, {std::find_if_not(first, last, isLauncher), last}, read);
      }
      first = last == words.end() ? last : std::next(last);
    }
  }
}

void CompileCommands::add(const Entry& entry, std::span<const std::string> words, const Reader& read) {
  const ForeignCompiler* compiler = words.empty() ? nullptr : findForeignCompiler(words.front());
  if (compiler == nullptr) {
    return;
  }
  const CommandFiles files{[&](const std::string& word) { return resolvePath(entry.folder, word) == entry.file; },
                           [&](const std::string& word) { return read(resolvePath(entry.folder, word)); }};
  const auto translated = std::make_shared<const ForeignCommand>(translateCommand(*compiler, words.subspan(1), files));
  std::vector<ForeignCommand::Input> inputs = translated->inputs;
  std::erase_if(inputs, [](const ForeignCommand::Input& input) { return input.path == "-"; });
  if (inputs.empty()) {
    inputs.push_back(
        {entry.file, translated->inputs.empty() ? std::vector<std::string>() : translated->inputs[0].options, {}});
  }
  for (ForeignCommand::Input& input : inputs) {
    std::vector<Command>& commands = commandsByFile_[resolvePath(entry.folder, input.path)];
    const bool isTaken = std::ranges::find(commands, entry.outputName, &Command::name) != commands.end();
    const std::string name =
        entry.outputName.empty() || isTaken ? "command " + std::to_string(commands.size() + 1) : entry.outputName;
    commands.push_back({entry.folder, name, translated, std::move(input)});
  }
}

bool CompileCommands::apply(const std::string& path, Settings& settings) const {
  const auto found = commandsByFile_.find(path);
  if (found == commandsByFile_.end()) {
    return false;
  }
  for (const Command& command : found->second) {
    const auto applyCommand = [command](Settings& target) {
      std::vector<std::string> dropped = command.translated->apply(command.input, command.folder, target.arguments);
      for (const ForeignCommand::Problem& problem : command.translated->problems) {
        if (problem.mayChangeModule) {
          dropped.push_back(problem.message);
        }
      }
      target.arguments.droppedOptions = std::move(dropped);
    };
    if (found->second.size() == 1) {
      applyCommand(settings);
    } else {
      settings.variants.push_back({command.name, applyCommand});
    }
  }
  return true;
}

}  // namespace shaderd::server
