#include "tests/fuzz/targets/shader_input.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <sstream>

#include "frontend/model/stage_names.h"
#include "server/project/inference/infer.h"
#include "server/project/inference/names.h"
#include "server/project/support/strings.h"
#include "tests/support/files.h"

namespace shaderd::fuzz {
namespace {

std::set<std::filesystem::path> testShaders() {
  std::set<std::filesystem::path> paths;
  for (const char* folder : {"frontend/shaders", "spirv/shaders"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::filesystem::path(SHADERD_TESTS_DIR) / folder)) {
      if (entry.is_regular_file() && server::roleFromName(entry.path().string()) == server::FileRole::Shader) {
        paths.insert(entry.path());
      }
    }
  }
  return paths;
}

/// What the name of a test shader and its first comment with options say.
std::string optionsOf(const std::filesystem::path& path, std::string_view text) {
  const server::NameHints hints = server::hintsFromName(path.string());
  std::string options = "--lang=" + std::string(server::languageOption(hints.language.value_or(Language::Glsl)));
  if (hints.stage) {
    options.append(" --stage=").append(stageOption(*hints.stage));
  }
  if (path.generic_string().find("/spirv/shaders/") != std::string::npos) {
    options += " --target-env=vulkan1.0";
  }
  for (const std::string_view marker : {"// options:", "// args:"}) {
    if (const std::size_t found = text.find(marker); found != std::string_view::npos) {
      const std::size_t begin = found + marker.size();
      options += text.substr(begin, text.find('\n', begin) - begin);
    }
  }
  return options;
}

/// Mutations would be wasted on comments.
std::string withoutComments(const std::string& text, bool keepsErrors) {
  std::istringstream lines(text);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("//") && (keepsErrors || line.find("// error:") == std::string::npos)) {
      kept.append(line, 0, line.find("//")).append("\n");
    }
  }
  return kept;
}

}  // namespace

ShaderInput readShaderInput(std::string_view input, std::optional<Language> language) {
  const std::size_t lineEnd = std::min(input.find('\n'), input.size());
  const std::vector<std::string_view> words = server::split(input.substr(0, lineEnd), ' ');
  server::Settings settings;
  server::parseOptions(server::compilerOptions(settings.arguments, "/"),
                       std::vector<std::string>(words.begin(), words.end()));
  settings.arguments.language = language ? language : settings.arguments.language;

  std::string text(input.substr(std::min(lineEnd + 1, input.size())));
  const server::Evidence evidence{.path = "/main", .own = server::MarkerTracker(SourceText(text)).markers()};
  return {.options = server::infer(settings, evidence).options,
          .compileOptions = {.keepsUncalled = settings.arguments.keepsUncalled},
          .text = std::move(text)};
}

bool writesOwnSpirv(const std::string& text) {
  constexpr std::array kMarkers = {"spirv_", ":ext_", " ext_", "\next_", "Spirv", "spvexecutionmode"};
  return std::ranges::any_of(kMarkers, [&text](const char* marker) { return text.find(marker) != std::string::npos; });
}

std::vector<std::string> shaderSeeds(std::optional<Language> language) {
  std::vector<std::string> seeds;
  for (const std::filesystem::path& path : testShaders()) {
    const std::string text = test::readFile(path);
    const std::string options = optionsOf(path, text) + "\n";
    if (language && readShaderInput(options).options.language != language) {
      continue;
    }
    seeds.push_back(options + withoutComments(text, true));
    if (std::string sound = options + withoutComments(text, false); sound != seeds.back()) {
      seeds.push_back(std::move(sound));
    }
  }
  return seeds;
}

}  // namespace shaderd::fuzz
