#include "tests/support/process.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/child_process.h"
#include "tests/support/files.h"

namespace shaderd::test {
namespace {

std::filesystem::path toolsFolder() {
  if (const char* folder = std::getenv("SHADERD_TOOLS")) {
    return folder;
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "") / ".cache" / "shaderd-tools";
}

}  // namespace

std::string shaderdPath() {
  const char* chosen = std::getenv("SHADERD");
  return chosen != nullptr ? chosen : SHADERD_EXECUTABLE;
}

ProcessResult runProcess(const std::vector<std::string>& command, const std::filesystem::path& folder,
                         std::string_view input) {
  const TemporaryFolder streams;
  const StreamFiles files{streams.write("input", input), streams.path() / "output", streams.path() / "errors"};
  const int status = runWithFiles(command, folder, files);
  return {status, readFile(files.output), readFile(files.errors)};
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
