// Running other programs from tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shaderd::test {

struct ProcessResult {
  int status = 0;  ///< 128 and the signal's number, if one ended the process.
  std::string output;
  std::string errors;
};

/// The executable under test: the one that `SHADERD` names in the environment, or else this build's.
std::string shaderdPath();

/// Whether that is the WebAssembly build, which has no CMake package and no links.
inline bool isUnderNode() {
  return shaderdPath().ends_with(".js");
}

/// Runs `command` in `folder` (by default the current one) and waits for it.
ProcessResult runProcess(const std::vector<std::string>& command, const std::filesystem::path& folder = {},
                         std::string_view input = {});

/// A reference program such as `spirv-val`, from the folder that `./dev test` installs them in. A test that finds
/// none should skip; where `CI` is set, the test has then already failed.
std::optional<std::string> findTool(std::string_view name);

}  // namespace shaderd::test
