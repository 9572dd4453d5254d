// The text form of a module, which reads like spirv-dis's and which spirv-as assembles, with its source map.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// The line on which an origin starts.
struct SourceLine {
  /// Equal for two origins exactly if they lie on one line.
  std::uint64_t key = 0;
  std::string_view fileName;  ///< Empty for the main file.
  std::string_view text;
};

using LineFinder = std::function<std::optional<SourceLine>(Origin)>;

/// Whole lines of a listing.
struct Chunk {
  struct Line {
    /// Nowhere for a line that no source produced.
    Origin origin;
    bool isComment = false;
  };

  std::string text;
  std::vector<Line> lines;
};

/// The listings before and after an edit share the chunks that it left alone.
struct Listing {
  std::vector<std::shared_ptr<const Chunk>> chunks;

  std::string text() const;
  /// Counts from 0. Null past the end.
  const Chunk::Line* findLine(std::size_t line) const;
};

/// Lists any module whose word counts are sound, as it is. With `findLine`, source lines appear as comments in
/// functions.
Listing makeListing(const Binary& binary, const LineFinder& findLine = {});

}  // namespace shaderd::spirv
