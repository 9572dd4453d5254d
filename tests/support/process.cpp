#include "tests/support/process.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/files.h"

namespace shaderd::test {
namespace {

std::string shellQuoted(std::string_view word) {
  std::string result = "'";
  for (const char character : word) {
    result += character == '\'' ? std::string("'\\''") : std::string(1, character);
  }
  return result + "'";
}

std::filesystem::path toolsFolder() {
  if (const char* folder = std::getenv("SHADERD_TOOLS")) {
    return folder;
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "") / ".cache" / "shaderd-tools";
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& command, const std::filesystem::path& folder,
                         std::string_view input) {
  const TemporaryFolder streams;
  std::string line = folder.empty() ? "" : "cd " + shellQuoted(folder.string()) + " && ";
  for (const std::string& word : command) {
    line += shellQuoted(word) + " ";
  }
  line += "<" + shellQuoted(streams.write("input", input).string());
  line += " >" + shellQuoted((streams.path() / "output").string());
  line += " 2>" + shellQuoted((streams.path() / "errors").string());
  const int status = std::system(line.c_str());
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .output = readFile(streams.path() / "output"),
          .errors = readFile(streams.path() / "errors")};
}

std::optional<std::string> findTool(std::string_view name) {
  const std::filesystem::path path = toolsFolder() / "bin" / name;
  if (std::filesystem::exists(path)) {
    return path.string();
  }
  if (std::getenv("CI") != nullptr) {
    ADD_FAILURE() << path << " is not installed";
  }
  return std::nullopt;
}

}  // namespace shaderd::test
