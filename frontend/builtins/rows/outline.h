// Where the rows and definitions lie in the text of the tables. The build finds them, so that no run has to.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace shaderd::builtins {

/// The text of a row, and of what the lines above it say.
struct RowSource {
  std::string_view name;
  bool isMethod = false;
  std::string_view text;
  std::string_view section;
  std::string_view documentation;
  std::string_view link;
};

/// A line such as `set Name = text`.
struct DefinitionSource {
  enum class Kind : std::uint8_t { Set, ExactSet, Condition };

  std::string_view name;
  Kind kind = Kind::Set;
  std::string_view text;
};

struct Outline {
  /// Sorted by name, and else in the order of the text.
  std::span<const RowSource> rows;
  std::span<const DefinitionSource> definitions;
};

/// The outlines of the tables in `frontend/builtins/tables`. The build generates the definitions.
extern const Outline kGlslOutline;
extern const Outline kHlslOutline;
/// For HLSL in the dialect of effects.
extern const Outline kEffectsOutline;

class OutlineBuilder {
 public:
  /// Takes the text of one file, which must outlive the outline.
  void add(std::string_view text);
  /// Valid as long as the builder, if nothing more is added.
  Outline finish();

 private:
  std::vector<RowSource> rows_;
  std::vector<DefinitionSource> definitions_;
};

}  // namespace shaderd::builtins
