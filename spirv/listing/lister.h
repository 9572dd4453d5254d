// Lists a module again and again, writing only the pieces that changed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "frontend/support/executor.h"
#include "spirv/listing/id_names.h"
#include "spirv/listing/listing.h"
#include "spirv/module/pieces.h"

namespace shaderd::spirv {

class Lister {
 public:
  /// From the second call on, `module` comes from the same writer, and `changedItems`, which are sorted, are those
  /// whose lines may read otherwise now. The result is that of a new lister. `cores` share a large amount of writing.
  Listing list(const ModulePieces& module, const LineFinder& findLine, Executor& cores,
               std::span<const std::uint32_t> changedItems = {});

  /// How many functions the last call wrote.
  std::size_t writtenFunctionCount() const { return writtenFunctionCount_; }

 private:
  /// What is known of one piece.
  struct ListedPiece {
    std::optional<std::uint32_t> revision;
    /// The ids that the piece defines.
    IdNames::Group ids;
    /// The items that its origins lie in.
    std::vector<std::uint32_t> items;
    /// Null while it is yet to be written.
    std::shared_ptr<const Chunk> chunk;
  };

  void readPieces(const ModulePieces& module);
  /// Returns whether all ids that had names kept them.
  bool assignNames(std::size_t globalsPiece);
  void writeChunks(const ModulePieces& module, const LineFinder& findLine, Executor& cores);

  IdNames names_;
  std::vector<ListedPiece> pieces_;
  std::size_t writtenFunctionCount_ = 0;
};

}  // namespace shaderd::spirv
