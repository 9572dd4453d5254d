// Checks every shader under `shaders/` against the markers in its comments.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/process.h"

namespace shaderd::test {
namespace {

std::filesystem::path shaderFolder() {
  return std::filesystem::path(SHADERD_TESTS_DIR) / "frontend" / "shaders";
}

std::vector<std::string> shaderNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(shaderFolder())) {
    if (entry.is_regular_file() && entry.path().extension() != ".md" && entry.path().extension() != ".inc") {
      names.push_back(entry.path().lexically_relative(shaderFolder()).generic_string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> wordsAfter(const std::string& line, const std::string& marker) {
  const std::size_t found = line.find(marker);
  std::istringstream rest(found != std::string::npos ? line.substr(found + marker.size()) : "");
  std::vector<std::string> words;
  for (std::string word; rest >> word && word != "//";) {
    words.push_back(word);
  }
  return words;
}

/// As "LINE: SEVERITY: CODE".
std::set<std::string> markedDiagnostics(const std::string& source) {
  std::set<std::string> marked;
  std::istringstream lines(source);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    for (const std::string severity : {"error: ", "warning: "}) {
      for (const std::string& word : wordsAfter(line, "// " + severity)) {
        marked.insert(std::to_string(number).append(": ").append(severity).append(word.substr(0, word.find(','))));
        if (!word.ends_with(',')) {
          break;
        }
      }
    }
  }
  return marked;
}

std::set<std::string> reportedDiagnostics(const std::string& output, const std::string& path) {
  std::set<std::string> reported;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    for (const std::string severity : {"error: ", "warning: "}) {
      if (line.starts_with(path + ":") && line.find(": " + severity) != std::string::npos && line.ends_with(']')) {
        const std::string number = std::to_string(std::stoi(line.substr(path.size() + 1)));
        const std::size_t codeStart = line.rfind('[') + 1;
        reported.insert(
            std::string(number).append(": ").append(severity).append(line, codeStart, line.size() - 1 - codeStart));
      }
    }
  }
  return reported;
}

/// A test of another rule need not bother to set its variables.
bool isAboutSloppiness(const std::string& diagnostic) {
  const std::array codes{"uninitialized", "unwritten-output", "missing-return", "clashing-binding"};
  return std::ranges::any_of(codes, [&](const std::string& code) { return diagnostic.ends_with("warning: " + code); });
}

class ShaderFile : public testing::TestWithParam<std::string> {};

TEST_P(ShaderFile, HasExactlyItsMarkedDiagnostics) {
  const std::string source = readFile(shaderFolder() / GetParam());
  std::vector<std::string> command = wordsAfter(source.substr(0, source.find('\n')), "// options:");
  if (command.empty()) {
    // GLSL ES wants `#version` on the first line.
    command = wordsAfter(source.substr(0, source.find('\n', source.find('\n') + 1)), "// options:");
  }
  command.insert(command.begin(), {SHADERD_EXECUTABLE, "check", GetParam()});
  const ProcessResult result = runProcess(command, shaderFolder());
  const std::string output = result.output + result.errors;

  ASSERT_LE(result.status, 1) << output;
  std::set<std::string> reported = reportedDiagnostics(output, GetParam());
  if (!GetParam().starts_with("warnings/")) {
    std::erase_if(reported, isAboutSloppiness);
  }
  EXPECT_THAT(reported, testing::ContainerEq(markedDiagnostics(source))) << output;
}

INSTANTIATE_TEST_SUITE_P(Frontend, ShaderFile, testing::ValuesIn(shaderNames()), [](const auto& info) {
  std::string name = info.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace shaderd::test
