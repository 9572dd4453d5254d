// What the text of a file gives away about its language, stage and target, found without preprocessing it.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/options.h"
#include "frontend/text/source_text.h"

namespace shaderd::server {

enum class Marker : std::uint8_t {
  // A "word" could also be a name in the other language; "syntax" could not.
  GlslWord,
  GlslSyntax,
  HlslWord,
  HlslSyntax,

  Main,
  /// What some host calls in the place of `main`.
  HostEntryPoint,
  /// An attribute or semantic that only HLSL entry points have.
  HlslEntryPoint,

  Vertex,
  /// `gl_Position`, which several stages write.
  Position,
  TessellationControl,
  TessellationEvaluation,
  Geometry,
  Fragment,
  Compute,
  Task,
  Mesh,
  Ray,

  Vulkan,
  OpenGl,
  /// An input, output or uniform without the location or binding that Vulkan requires.
  Unnumbered,
  VendorExtension,
  /// What GLSL 1.30 deprecated, and what it or a later version brought.
  LegacyGlsl,
  ModernGlsl,
  /// `sample` where a name stands. It is a keyword from GLSL 4.00 on.
  SampleAsName,
  /// A precision statement or qualifier.
  Precision,
  Hlsl2021,
  SixteenBit,

  /// An `#include` whose file a macro names.
  ComputedInclude,

  Count,
};
using MarkerSet = Flags<Marker, std::uint64_t>;

struct ScannedDirective {
  enum class Kind : std::uint8_t {
    Version,
    Include,
    AngledInclude,
    StagePragma,
    StageTest,
    StageDefinition,
    /// A word, or the start of a line, that some host's table looks for; and such a word where it is declared.
    Clue,
    DeclaredClue,
  };

  Kind kind;
  /// The version, file name, stage, macro or clue.
  std::string text;

  bool isInclude() const { return kind == Kind::Include || kind == Kind::AngledInclude; }
  bool isClue() const { return kind >= Kind::Clue; }
  auto operator<=>(const ScannedDirective&) const = default;
};

struct Markers {
  MarkerSet found;
  /// In the order of the text, those in inactive branches too.
  std::vector<ScannedDirective> directives;
  /// Sorted, each once.
  std::vector<ScannedDirective> clues;

  bool has(Marker marker) const { return found.has(marker); }
  bool hasEntryPoint() const { return found.hasAny({Marker::Main, Marker::HostEntryPoint, Marker::HlslEntryPoint}); }
  const ScannedDirective* first(ScannedDirective::Kind kind) const;
  bool operator==(const Markers&) const = default;
};

/// Keeps a file's markers current. Each line is judged by itself, so an edit costs only the lines that it touches, and
/// the result never depends on the edits that led to the text.
class MarkerTracker {
 public:
  explicit MarkerTracker(const SourceText& text);

  /// To be called after each edit. Returns whether the markers changed.
  bool noteEdit(const SourceText& text, const TextEdit& edit);

  const Markers& markers() const { return markers_; }
  /// How many lines the last edit made it read.
  std::uint32_t linesScanned() const { return linesScanned_; }

 private:
  struct PlacedDirective {
    std::uint32_t line;
    ScannedDirective directive;
  };

  /// Scans from `first` to `end`, and on while the lines' comment state differs from before.
  bool rescan(const SourceText& text, std::uint32_t first, std::uint32_t end);
  /// Returns whether they differ from what `markers_` had.
  bool gatherDirectives();
  void count(MarkerSet line, int change);

  /// For each line, its markers; the bit of `Marker::Count` says that it ends inside a comment.
  std::vector<MarkerSet> lines_;
  std::array<std::uint32_t, static_cast<std::size_t>(Marker::Count)> counts_{};
  std::vector<PlacedDirective> directives_;
  Markers markers_;
  std::uint32_t linesScanned_ = 0;
};

}  // namespace shaderd::server
