// ShaderLab's commands, and what each takes. Letter case matters in none of these words.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace shaderd::server::unity {

enum class CommandForm : std::uint8_t {
  /// Numbers, strings, properties in brackets, truth values, and the row's words.
  Values,
  /// A string, or any word.
  Label,
  ColourMask,
  Name,
  Tags,
  Properties,
  /// Commands in braces.
  Block,
  /// A block that the outline shows, and that may hold code.
  Scope,
  /// Values, and then perhaps braces whose contents are not checked.
  Unchecked,
};

struct LabCommand {
  std::string_view name;
  CommandForm form = CommandForm::Values;
  /// Separated by spaces.
  std::string_view words = {};

  bool takesWord(std::string_view word) const;
};

std::span<const LabCommand> labCommands();
/// Null for an unknown name.
const LabCommand* findLabCommand(std::string_view name);

inline constexpr std::string_view kPropertyTypes =
    "Float Range Integer Int Color Vector 2D 2DArray 3D Cube CubeArray Any Rect";

}  // namespace shaderd::server::unity
