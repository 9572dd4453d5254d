#include "spirv/listing/lister.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "spirv/listing/chunk_writer.h"

namespace shaderd::spirv {
namespace {

/// Pieces for one thread to write. Their quotes are looked up beforehand, since only one thread may read the source.
struct Batch {
  /// For less than this, waking a thread costs more than it saves.
  static constexpr std::size_t kEnoughWords = 25'000;

  std::vector<std::pair<std::size_t, std::vector<Quote>>> quotesByPiece;
  std::size_t wordCount = 0;
};

/// The id bound is left out: it would change with every edit.
void writeHeader(Word version, ChunkWriter& writer) {
  writer.writeComment("; SPIR-V");
  writer.writeComment("; Version: " + std::to_string(version >> 16 & 0xFF) + "." + std::to_string(version >> 8 & 0xFF));
}

std::vector<std::uint32_t> itemsIn(const Piece& piece) {
  std::vector<std::uint32_t> items;
  for (const Origin& origin : piece.origins) {
    if (origin && (items.empty() || items.back() != origin.item)) {
      items.push_back(origin.item);
    }
  }
  return items;
}

}  // namespace

Listing Lister::list(const ModulePieces& module, const LineFinder& findLine, Executor& cores,
                     std::span<const std::uint32_t> changedItems) {
  readPieces(module);
  if (!assignNames(module.globals)) {
    *this = Lister();
    return list(module, findLine, cores);
  }
  const auto hasChanged = [&](std::uint32_t item) { return std::ranges::binary_search(changedItems, item); };
  for (ListedPiece& function : std::span(pieces_).subspan(module.globals + 1)) {
    if (std::ranges::any_of(function.items, hasChanged)) {
      function.chunk.reset();
    }
  }
  writeChunks(module, findLine, cores);

  Listing listing;
  listing.chunks.reserve(pieces_.size());
  for (const ListedPiece& piece : pieces_) {
    listing.chunks.push_back(piece.chunk);
  }
  return listing;
}

void Lister::readPieces(const ModulePieces& module) {
  names_.setBound(module.bound);
  // Most pieces are where they were. The others are looked for among those that are not.
  pieces_.resize(std::max(pieces_.size(), module.pieces.size()));
  std::unordered_map<std::uint32_t, ListedPiece> displaced;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const std::optional<std::uint32_t> revision = pieces_[index].revision;
    if (revision && (index >= module.pieces.size() || revision != module.pieces[index].revision)) {
      displaced.emplace(*revision, std::exchange(pieces_[index], {}));
    }
  }
  pieces_.resize(module.pieces.size());
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const Piece& piece = module.pieces[index];
    if (pieces_[index].revision) {
      continue;
    }
    const auto found = displaced.find(piece.revision);
    pieces_[index] = found != displaced.end() ? std::move(found->second)
                                              : ListedPiece{piece.revision, names_.read(piece.words), itemsIn(piece)};
  }
}

bool Lister::assignNames(std::size_t globalsPiece) {
  std::vector<SpvId> globals;
  for (const ListedPiece& piece : std::span(pieces_).first(globalsPiece + 1)) {
    globals.insert(globals.end(), piece.ids.defined.begin(), piece.ids.defined.end());
  }
  std::vector<IdNames::Group*> functions;
  for (ListedPiece& function : std::span(pieces_).subspan(globalsPiece + 1)) {
    functions.push_back(&function.ids);
  }
  return names_.assign(std::move(globals), functions);
}

void Lister::writeChunks(const ModulePieces& module, const LineFinder& findLine, Executor& cores) {
  std::vector<Batch> batches(1);
  writtenFunctionCount_ = 0;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    if (pieces_[index].chunk) {
      continue;
    }
    const Piece& piece = module.pieces[index];
    const bool isFunction = index > module.globals;
    Batch& batch = batches.back().wordCount < Batch::kEnoughWords ? batches.back() : batches.emplace_back();
    batch.quotesByPiece.emplace_back(index,
                                     isFunction && findLine ? findQuotes(piece, findLine) : std::vector<Quote>());
    batch.wordCount += piece.words.size();
    writtenFunctionCount_ += isFunction ? 1 : 0;
  }

  forEachInParallel(cores, batches.size(), [&](std::size_t /*lane*/, std::size_t batch) {
    ChunkWriter writer(names_);
    for (const auto& [index, quotes] : batches[batch].quotesByPiece) {
      if (index == 0) {
        writeHeader(module.versionWord, writer);
      }
      pieces_[index].chunk = writer.write(module.pieces[index], quotes);
    }
  });
}

}  // namespace shaderd::spirv
