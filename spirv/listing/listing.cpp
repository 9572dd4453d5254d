#include "spirv/listing/listing.h"

#include "spirv/listing/lister.h"

namespace shaderd::spirv {

std::string Listing::text() const {
  std::size_t size = 0;
  for (const auto& chunk : chunks) {
    size += chunk->text.size();
  }
  std::string whole;
  whole.reserve(size);
  for (const auto& chunk : chunks) {
    whole += chunk->text;
  }
  return whole;
}

const Chunk::Line* Listing::findLine(std::size_t line) const {
  for (const auto& chunk : chunks) {
    if (line < chunk->lines.size()) {
      return &chunk->lines[line];
    }
    line -= chunk->lines.size();
  }
  return nullptr;
}

Listing makeListing(const Binary& binary, const LineFinder& findLine) {
  return Lister().list(piecesOf(binary), findLine, callingThread());
}

}  // namespace shaderd::spirv
