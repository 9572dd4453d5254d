// The words by which programs and people name stages.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/model/options.h"

namespace shaderd {

struct StageNames {
  Stage stage;
  /// As in `--stage=`, and as the ending of a file's name.
  std::string_view option;
  /// For messages.
  std::string_view name;
  /// As in `[shader("pixel")]`, and in the profile `ps_6_0`. Ray tracing has no profiles.
  std::string_view attribute;
  std::string_view profile;
  /// As in `#pragma shader_stage`, and in the conditions of built-ins.
  std::string_view pragma;
  /// The endings of two more conventions for file names.
  std::array<std::string_view, 2> endings;
  std::string_view otherWords;
};

/// In the order of `Stage`.
std::span<const StageNames> allStageNames();
const StageNames& namesOf(Stage stage);
inline std::string_view stageOption(Stage stage) {
  return namesOf(stage).option;
}
inline std::string_view stageName(Stage stage) {
  return namesOf(stage).name;
}

/// The stage that has `word` in a column. Only the column of profiles yields `Stage::Any`.
std::optional<Stage> findStage(std::string_view StageNames::*column, std::string_view word);
inline std::optional<Stage> parseStage(std::string_view option) {
  return findStage(&StageNames::option, option);
}
std::optional<Stage> stageFromPragma(std::string_view word);
/// Any usual word, in any letter case: "frag", "fragment", "PS", ...
std::optional<Stage> stageFromWord(std::string_view word);

}  // namespace shaderd
