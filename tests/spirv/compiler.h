// Runs the shaderd executable and SPIRV-Tools for the generator's tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/process.h"

namespace shaderd::test {

using Arguments = std::vector<std::string>;

ProcessResult runShaderd(const std::string& command, const Arguments& arguments, const std::filesystem::path& file);

/// What `spirv-val` says against a module that was compiled with `arguments`; empty if it is valid. `features`
/// are further options for the validator.
std::string findValidationErrors(const std::string& validator, const std::filesystem::path& module,
                                 const Arguments& arguments, const Arguments& features = {});

std::vector<std::string> splitLines(std::string_view text);
/// The instructions of a listing, without comments and indentation.
std::vector<std::string> instructionsOf(std::string_view listing);

}  // namespace shaderd::test
