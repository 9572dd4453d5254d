// The text form of a module, which reads like spirv-dis's and which spirv-as assembles, with its source map.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// A line of a source file. The caller numbers the files as it likes; lines count from 0.
struct LinePlace {
  static constexpr std::uint32_t kNoFile = UINT32_MAX;

  std::uint32_t file = kNoFile;
  std::uint32_t line = 0;

  bool operator==(const LinePlace&) const = default;
};

/// The source of an origin.
struct SourceLine {
  LinePlace place;
  /// The origin's range, in bytes of the file.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string_view fileName;  ///< Empty for the main file.
  std::string_view text;
};

/// Finds the line on which an origin starts.
using LineFinder = std::function<std::optional<SourceLine>(Origin)>;

struct Listing {
  struct Line {
    LinePlace place;  ///< In no file for a line that no source produced.
    /// The construct behind the line, in bytes of the file.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool isComment = false;
  };

  std::string text;
  std::vector<Line> lines;

  /// The lines, from 0, of the instructions that a source line produced.
  std::vector<std::uint32_t> linesFor(LinePlace place) const;
};

/// Lists any module whose word counts are sound. With `findLine`, source lines appear as comments in functions.
Listing makeListing(const Binary& binary, const LineFinder& findLine = {});

}  // namespace shaderd::spirv
