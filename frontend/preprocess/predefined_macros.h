// The macros that no directive defines. They are worked out when asked for, so they cost nothing at start-up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/preprocess/source_reader.h"

namespace shaderd {

struct PredefinedMacro {
  std::string_view name;
  bool isDefined = false;
  /// Nothing for one whose value depends on where it is used.
  std::optional<std::int64_t> value;
};

/// All that the language has in any stage and for any target, but for the macros of extensions.
std::vector<PredefinedMacro> listPredefinedMacros(const Options& options, GlslVersion version);

/// Nothing for a name that the language leaves to others. The version is the options' default.
std::optional<PredefinedMacro> findPredefinedMacro(const std::string& name, const Options& options);

inline constexpr std::string_view kPragmaOperator = "_Pragma";

/// Rules out nearly every name of a shader at a glance. `_Pragma` passes.
inline bool mayBePredefinedMacro(const std::string& name) {
  const std::string_view text = name;
  return name[0] < 'a' &&
         (text.starts_with("__") || text.starts_with("GL_") || text == "VULKAN" || text == kPragmaOperator);
}
bool isPredefinedMacro(ItemBuilder& builder, Name name);
/// Turns the name of a predefined macro into its value, and leaves any other alone.
void replacePredefinedMacro(ItemBuilder& builder, SourceReader& reader, Token& name);

/// What `#line` does: the line after the directive, which ends at `offset`, gets the number `line`.
void setLineNumber(ItemBuilder& builder, SourceReader& reader, std::uint32_t offset, std::int64_t line);
/// `spelling` becomes the value of `__FILE__`.
void setFileName(ItemBuilder& builder, const SourceReader& reader, Name spelling);

}  // namespace shaderd
