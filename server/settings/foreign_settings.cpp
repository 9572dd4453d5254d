#include "server/settings/foreign_settings.h"

#include <algorithm>
#include <array>

#include "frontend/support/letter_case.h"
#include "protocol/json.h"
#include "server/support/paths.h"
#include "server/support/strings.h"

namespace shaderd::server {
namespace {

struct Respelling {
  std::string_view theirs;
  std::string_view ours;
};

constexpr std::array kShaderToolsKeys = {
    Respelling{"hlsl.preprocessorDefinitions", "defines"},
    Respelling{"hlsl.additionalIncludeDirectories", "includePaths"},
    Respelling{"hlsl.virtualDirectoryMappings", "pathMappings"},
};

struct ForeignCompiler {
  std::string_view programs;
  std::string_view impliedOptions;
  /// An option that ends in `=` is a prefix; the others are whole words.
  std::vector<Respelling> respellings;
};

const ForeignCompiler* findForeignCompiler(std::string_view program) {
  static const std::array kCompilers = {
      ForeignCompiler{"glslc",
                      "--target-env=vulkan1.0",
                      {{"-std=", "--default-version="},
                       {"--target-env=opengl", "--target-env=opengl-spirv"},
                       {"--target-env=opengl4.5", "--target-env=opengl-spirv"},
                       {"-E", "--preprocess"}}},
      ForeignCompiler{"glslang glslangvalidator",
                      "--target-env=opengl",
                      {{"-V", "--target-env=vulkan1.0"},
                       {"-V100", "--target-env=vulkan1.0"},
                       {"-G", "--target-env=opengl-spirv"},
                       {"-G100", "--target-env=opengl-spirv"},
                       {"-D", "--lang=hlsl"},
                       {"-S", "--stage"},
                       {"-E", "--preprocess"},
                       {"-e", "-E"},
                       {"--amb", "--auto-map-bindings"},
                       {"--aml", "--auto-map-locations"}}},
      ForeignCompiler{"dxc",
                      "--lang=hlsl --target-env=d3d",
                      {{"/T", "-T"}, {"/E", "-E"}, {"/D", "-D"}, {"/I", "-I"}, {"/HV", "-HV"}, {"/Zpr", "-Zpr"}}},
  };
  std::string name = lowerCase(fileNameOf(program));
  name.resize(name.size() - (name.ends_with(".exe") ? 4 : 0));
  const auto* found =
      std::ranges::find_if(kCompilers, [&](const auto& known) { return isAmong(name, known.programs); });
  return found == kCompilers.end() ? nullptr : found;
}

std::string respell(const ForeignCompiler& compiler, const std::string& word) {
  for (const Respelling& respelling : compiler.respellings) {
    if (word == respelling.theirs) {
      return std::string(respelling.ours);
    }
    if (respelling.theirs.ends_with('=') && word.starts_with(respelling.theirs)) {
      return std::string(respelling.ours) + word.substr(respelling.theirs.size());
    }
  }
  return word;
}

/// A bare `-V` only says that the target is Vulkan, so it goes first, where a version overrides it.
std::vector<std::string> translateOptions(const ForeignCompiler& compiler, std::span<const std::string> words) {
  const std::vector<std::string_view> implied = split(compiler.impliedOptions, ' ');
  std::vector<std::string> options(implied.begin(), implied.end());
  for (const std::string& word : words) {
    const bool isBareTarget = isAmong(word, "-V -V100");
    options.insert(isBareTarget ? options.begin() + std::ssize(implied) : options.end(), respell(compiler, word));
  }
  return options;
}

/// Splits as a shell does, but a back slash before an ordinary character stays, as it is a separator on Windows.
std::vector<std::string> splitCommand(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (character == '\\' && command.find_first_of("\"' ", at + 1) == at + 1) {
      words.back() += command[++at];
    } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else if (quote == 0 && character == ' ') {
      words.emplace_back();
    } else {
      words.back() += character;
    }
  }
  std::erase(words, "");
  return words;
}

std::string stringAt(const protocol::Json& entry, std::string_view path) {
  const protocol::Json& value = protocol::valueAt(entry, path);
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> wordsOfEntry(const protocol::Json& entry) {
  std::vector<std::string> words = splitCommand(stringAt(entry, "/command"));
  for (const protocol::Json& word : protocol::valueAt(entry, "/arguments")) {
    words.push_back(stringAt(word, ""));
  }
  return words;
}

}  // namespace

std::shared_ptr<const SettingsLayer> parseShaderToolsConfig(std::string_view text) {
  auto layer = std::make_shared<SettingsLayer>();
  layer->root = parseJsonc(text, layer->problems);
  for (JsonNode& member : layer->root.children) {
    const auto* known = std::ranges::find(kShaderToolsKeys, member.key, &Respelling::theirs);
    if (known != kShaderToolsKeys.end()) {
      member.key = known->ours;
    }
  }
  return layer;
}

CompileCommands::CompileCommands(std::string_view text, const std::string& folder) {
  // Most of these files are large and list only C++, so they are not worth parsing.
  if (text.find("glsl") == std::string_view::npos && text.find("dxc") == std::string_view::npos) {
    return;
  }
  const auto entries = protocol::Json::parse(text, nullptr, false);
  for (const protocol::Json& entry : entries) {
    const std::vector<std::string> words = wordsOfEntry(entry);
    const ForeignCompiler* compiler = words.empty() ? nullptr : findForeignCompiler(words[0]);
    if (compiler == nullptr) {
      continue;
    }
    Command command{.folder = resolvePath(folder, stringAt(entry, "/directory")),
                    .name = std::string(fileNameOf(stringAt(entry, "/output"))),
                    .options = translateOptions(*compiler, std::span(words).subspan(1))};
    std::vector<Command>& commands = commandsByFile_[resolvePath(command.folder, stringAt(entry, "/file"))];
    if (command.name.empty() || std::ranges::find(commands, command.name, &Command::name) != commands.end()) {
      command.name = "command " + std::to_string(commands.size() + 1);
    }
    commands.push_back(std::move(command));
  }
}

bool CompileCommands::apply(const std::string& path, Settings& settings) const {
  const auto found = commandsByFile_.find(path);
  if (found == commandsByFile_.end()) {
    return false;
  }
  for (const Command& command : found->second) {
    const auto applyCommand = [command](Settings& target) {
      parseOptions(compilerOptions(target.arguments, command.folder), command.options);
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
