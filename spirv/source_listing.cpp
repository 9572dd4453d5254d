// Ties a listing to the files of its program.
#include <algorithm>

#include "spirv/compile.h"

namespace shaderd::spirv {
namespace {

std::string_view baseName(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::uint32_t indexOfFile(const std::vector<const SourceFile*>& files, const SourceFile* file) {
  return static_cast<std::uint32_t>(std::ranges::find(files, file) - files.begin());
}

}  // namespace

std::vector<std::uint32_t> SourceListing::linesFor(const SourceFile& file, std::uint32_t line) const {
  return listing.linesFor({indexOfFile(files, &file), line});
}

std::optional<Location> SourceListing::sourceOf(std::uint32_t line) const {
  if (line >= listing.lines.size() || listing.lines[line].place.file == LinePlace::kNoFile) {
    return std::nullopt;
  }
  const Listing::Line& found = listing.lines[line];
  return Location{files[found.place.file], found.begin, found.end};
}

SourceListing listWithSource(const Program& program, const Binary& binary) {
  SourceListing result;
  // Most instructions come from the line of the one before.
  SourceLine last;
  Location lastLine;
  result.listing = makeListing(binary, [&](Origin origin) -> std::optional<SourceLine> {
    const Location location = program.items[origin.item]->locate({origin.begin, origin.end});
    if (location.file == nullptr || location.file == program.preamble.get()) {
      return std::nullopt;
    }
    if (location.file != lastLine.file || location.begin < lastLine.begin || location.begin >= lastLine.end) {
      const std::uint32_t file = indexOfFile(result.files, location.file);
      if (file == result.files.size()) {
        result.files.push_back(location.file);
      }
      const SourceText& text = location.file->text;
      const std::uint32_t line = text.lineOf(location.begin);
      lastLine = {location.file, text.lineStart(line), text.lineStart(line + 1)};
      last.place = {file, line};
      last.fileName = location.file == program.root.get() ? "" : baseName(location.file->path);
      last.text = text.line(line);
    }
    last.begin = location.begin;
    last.end = location.end;
    return last;
  });
  return result;
}

}  // namespace shaderd::spirv
