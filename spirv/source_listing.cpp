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
  result.listing = makeListing(binary, [&](Origin origin) -> std::optional<SourceLine> {
    const Location location = program.items[origin.item]->locate({origin.begin, origin.end});
    if (location.file == nullptr || location.file == program.preamble.get()) {
      return std::nullopt;
    }
    const std::uint32_t file = indexOfFile(result.files, location.file);
    if (file == result.files.size()) {
      result.files.push_back(location.file);
    }
    const std::uint32_t line = location.file->text.lineOf(location.begin);
    const std::string_view name = location.file == program.root.get() ? "" : baseName(location.file->path);
    return SourceLine{{file, line}, location.begin, location.end, name, location.file->text.line(line)};
  });
  return result;
}

}  // namespace shaderd::spirv
