#include "spirv/source_listing.h"

#include <algorithm>
#include <bit>

#include "spirv/listing/lister.h"

namespace shaderd::spirv {
namespace {

std::string_view baseName(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace

std::optional<Location> locateOrigin(const Program& program, Origin origin) {
  const Location location = origin ? program.items[origin.item]->locate({origin.begin, origin.end}) : Location();
  return location.file != nullptr && location.file != program.preamble.get() ? std::optional(location) : std::nullopt;
}

LineFinder lineFinderFor(const Program& program) {
  // Most instructions come from the line of the one before.
  return [&program, last = SourceLine(), lastLine = Location()](Origin origin) mutable -> std::optional<SourceLine> {
    const std::optional<Location> location = locateOrigin(program, origin);
    if (!location) {
      return std::nullopt;
    }
    if (location->file != lastLine.file || location->begin < lastLine.begin || location->begin >= lastLine.end) {
      const SourceText& text = location->file->text;
      const std::uint32_t line = text.lineOf(location->begin);
      lastLine = {location->file, text.lineStart(line), text.lineStart(line + 1)};
      last = {fingerprintOf(std::bit_cast<std::uintptr_t>(location->file), line),
              location->file == program.root.get() ? "" : baseName(location->file->path), text.line(line)};
    }
    return last;
  };
}

Listing listWithSource(const Program& program, const Binary& binary, Executor& cores) {
  return Lister().list(piecesOf(binary), lineFinderFor(program), cores);
}

std::vector<std::uint32_t> linesFor(const Program& program, const Listing& listing, const SourceFile& file,
                                    std::uint32_t line) {
  const std::uint32_t begin = file.text.lineStart(line);
  const std::uint32_t end = file.text.lineStart(line + 1);
  const auto touchesLine = [&](const TextSegment& segment) {
    const Location whole = segment.span.location();
    return whole.file == &file && whole.begin <= end && begin <= whole.end;
  };
  std::vector<bool> isNear(program.items.size());
  for (const auto& item : program.items) {
    isNear[item->index] = std::ranges::any_of(item->segments, touchesLine);
  }

  std::vector<std::uint32_t> found;
  std::uint32_t number = 0;
  for (const auto& chunk : listing.chunks) {
    for (const auto& [origin, isComment] : chunk->lines) {
      const auto location = origin && !isComment && isNear[origin.item] ? locateOrigin(program, origin) : std::nullopt;
      if (location && location->file == &file && file.text.lineOf(location->begin) == line) {
        found.push_back(number);
      }
      ++number;
    }
  }
  return found;
}

std::optional<Location> sourceOf(const Program& program, const Listing& listing, std::uint32_t line) {
  const Chunk::Line* found = listing.findLine(line);
  return found != nullptr ? locateOrigin(program, found->origin) : std::nullopt;
}

}  // namespace shaderd::spirv
