// Whole shaders around sample calls.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/options.h"
#include "spirv/compile.h"
#include "tests/spirv/builtins/sample_calls.h"

namespace shaderd::test {

/// What a row's conditions ask of a shader.
struct SampleSetting {
  Stage stage = Stage::Fragment;
  std::set<std::string> extensions;

  auto operator<=>(const SampleSetting&) const = default;
};

SampleSetting settingFor(const builtins::Row& row, Language language);

/// Each declaration and each call has a line of its own, so that those that get an error can be taken out.
class SampleShader {
 public:
  /// `version` is GLSL's `#version` line.
  SampleShader(Language language, std::string_view version, const SampleSetting& setting,
               std::vector<const SampleCall*> calls);

  std::string text() const;
  /// The calls that are still in it.
  std::vector<const SampleCall*> calls() const;
  /// Counts from zero. Returns false if the shader cannot do without that line.
  bool removeLine(std::size_t line);

 private:
  std::string entryPoint() const;

  Language language_;
  Stage stage_;
  std::vector<std::string> lines_;
  /// They have the last lines.
  std::vector<const SampleCall*> calls_;
};

struct SampleTarget {
  Options options;
  std::string_view glslVersion;
  std::string_view argument;
  /// One module for each name shows a missing capability that another call would bring in.
  bool isolatesNames = false;
  /// It gets only the calls that no earlier target has accepted.
  bool isFallback = false;
  bool keepsIntermediate = false;
};

using SampleCalls = std::vector<const SampleCall*>;

struct CompiledSamples {
  /// Empty if no call is left.
  std::string module;
  SampleCalls calls;
  std::set<const builtins::Row*> rows;
  /// Only if the target `keepsIntermediate`.
  std::optional<spirv::Intermediate> intermediate;
};

/// Takes out the lines that get errors until the rest compiles.
CompiledSamples compileAccepted(const SampleTarget& target, const SampleSetting& setting, const SampleCalls& calls);

}  // namespace shaderd::test
