// Calls every row of the built-in tables with every type that it takes. What compiles must be a valid module.
#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/builtins/rows/table.h"
#include "frontend/builtins/signatures.h"
#include "tests/spirv/builtins/sample_shaders.h"
#include "tests/spirv/compiler.h"

namespace shaderd::test {
namespace {

/// These need parameters or attributes of the entry point, and have shaders of their own in shaders/hlsl_interface.
bool needsWholeShader(const builtins::Row& row) {
  const std::string_view first = row.parameters.empty() ? std::string_view() : row.parameters.front().spelling;
  return row.name == "DispatchMesh" || row.name == "GetRemainingRecursionLevels" ||
         (row.isMethod() && first.starts_with("Stream")) || first.find("Node") != std::string_view::npos ||
         first.find("Record") != std::string_view::npos;
}

std::vector<SampleTarget> targetsOf(Language language) {
  const Options oldest{
      .language = language, .autoMapsBindings = true, .autoMapsLocations = true, .recordsReferences = false};
  Options newest = oldest;
  newest.vulkanVersion = 13;
  newest.spirvVersion = 16;
  newest.hlsl.enables16BitTypes = language == Language::Hlsl;
  std::vector<SampleTarget> targets = {{newest, "#version 460", "--target-env=vulkan1.3", true},
                                       {oldest, "#version 460", "--target-env=vulkan1.0"}};
  Options openGl = oldest;
  openGl.api = Api::OpenGl;
  for (const std::string_view version : {"#version 460 compatibility", "#version 320 es", "#version 100"}) {
    if (language == Language::Glsl) {
      targets.push_back({openGl, version, "--target-env=opengl", false, true});
    }
  }
  return targets;
}

class EveryBuiltinCall : public testing::TestWithParam<Language> {
 protected:
  std::string findErrors(const SampleTarget& target, const CompiledSamples& compiled) const {
    return compiled.module.empty()
               ? ""
               : findValidationErrors(*validator_, folder_.write("samples.spv", compiled.module),
                                      {std::string(target.argument)}, {"--allow-offset-texture-operand"});
  }

  /// Finds the first call that makes a module invalid, by halves.
  void reportCulprit(const SampleTarget& target, const SampleSetting& setting, SampleCalls calls,
                     const std::string& errors) {
    while (calls.size() > 1) {
      const auto middle = calls.begin() + static_cast<std::ptrdiff_t>(calls.size() / 2);
      const bool isInFirstHalf = !findErrors(target, compileAccepted(target, setting, {calls.begin(), middle})).empty();
      calls = isInFirstHalf ? SampleCalls(calls.begin(), middle) : SampleCalls(middle, calls.end());
    }
    const std::string own = findErrors(target, compileAccepted(target, setting, calls));
    ADD_FAILURE() << target.argument << ": " << (own.empty() ? "several calls, such as " : "")
                  << calls.front()->statements << "\n"
                  << (own.empty() ? errors : own);
  }

  void expectValidModules(const SampleTarget& target, const std::vector<SampleCall>& calls) {
    std::map<std::pair<std::string_view, SampleSetting>, SampleCalls> groups;
    for (const SampleCall& call : calls) {
      if (!target.isFallback || !accepted_.contains(&call)) {
        groups[{target.isolatesNames ? call.row->name : "", settings_.at(call.row)}].push_back(&call);
      }
    }
    for (const auto& [key, group] : groups) {
      const CompiledSamples compiled = compileAccepted(target, key.second, group);
      accepted_.insert(compiled.calls.begin(), compiled.calls.end());
      calledRows_.insert(compiled.rows.begin(), compiled.rows.end());
      if (const std::string errors = findErrors(target, compiled); !errors.empty()) {
        reportCulprit(target, key.second, compiled.calls, errors);
      }
    }
  }

  const std::optional<std::string> validator_ = findTool("spirv-val");
  const TemporaryFolder folder_;
  std::map<const builtins::Row*, SampleSetting> settings_;
  std::set<const SampleCall*> accepted_;
  std::set<const builtins::Row*> calledRows_;
};

TEST_P(EveryBuiltinCall, GivesAValidModule) {
  if (!validator_) {
    GTEST_SKIP() << "spirv-val is not installed";
  }
  std::vector<SampleCall> calls;
  builtins::Table& table = builtins::Table::of(GetParam());
  for (const std::string_view name : table.names()) {
    for (const builtins::Row& row : table.rowsNamed(name)) {
      // A name that starts with two underscores stands for a conversion, which no shader calls.
      if (!row.steps.empty() && !name.starts_with("__") && !needsWholeShader(row)) {
        settings_[&row] = settingFor(row, GetParam());
        std::ranges::move(sampleCallsOf(row, GetParam()), std::back_inserter(calls));
      }
    }
  }
  for (const SampleTarget& target : targetsOf(GetParam())) {
    expectValidModules(target, calls);
  }
  std::vector<std::string> uncalled;
  for (const auto& [row, setting] : settings_) {
    if (!calledRows_.contains(row)) {
      uncalled.push_back(describeRow(*row));
    }
  }
  EXPECT_THAT(uncalled, testing::IsEmpty()) << "No sample call of these rows compiles.";
  RecordProperty("rows", static_cast<int>(calledRows_.size()));
  RecordProperty("calls", static_cast<int>(accepted_.size()));
}

INSTANTIATE_TEST_SUITE_P(Languages, EveryBuiltinCall, testing::Values(Language::Glsl, Language::Hlsl));

}  // namespace
}  // namespace shaderd::test
