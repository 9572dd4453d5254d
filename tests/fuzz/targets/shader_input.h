// A shader as the fuzz targets take it: a line of command-line options, then the text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/options.h"
#include "spirv/compile.h"

namespace shaderd::fuzz {

struct ShaderInput {
  Options options;
  spirv::CompileOptions compileOptions;
  std::string text;
};

/// Options that are left out are inferred, and faulty ones are ignored. `language` overrules them.
ShaderInput readShaderInput(std::string_view input, std::optional<Language> language = {});

/// Whether a shader may use the inline SPIR-V of either language.
bool writesOwnSpirv(const std::string& text);

/// The shaders of the project's tests. Of those that show errors, the lines that do are also left out in a second copy.
std::vector<std::string> shaderSeeds(std::optional<Language> language = {});

}  // namespace shaderd::fuzz
