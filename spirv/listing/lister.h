// Lists a module again and again, writing only the pieces that changed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/listing/id_names.h"
#include "spirv/listing/listing.h"
#include "spirv/module/pieces.h"

namespace shaderd::spirv {

enum class GlobalOrder : std::uint8_t {
  OfModule,
  /// Movable types and constants come in the order of their first uses, and unused ones are left out. The listing then
  /// does not show which of them a module was given first, or was given for code that is gone.
  OfUse,
};

class PassageWriter;

class Lister {
 public:
  explicit Lister(GlobalOrder order) : order_(order) {}

  /// From the second call on, `module` is the same one with some pieces replaced, and `changedItems`, which are sorted,
  /// are those whose lines may read otherwise now. The result is that of a new lister.
  Listing list(const ModulePieces& module, const LineFinder& findLine,
               std::span<const std::uint32_t> changedItems = {});
  /// How many functions the last call wrote.
  std::size_t writtenFunctionCount() const { return writtenFunctionCount_; }

 private:
  /// What is known of one piece.
  struct Survey {
    std::optional<std::uint32_t> edition;
    /// Those that it defines.
    IdNames::Group ids;
    /// The movable globals that it uses, in order.
    std::vector<SpvId> movables;
    /// Those that its origins lie in.
    std::vector<std::uint32_t> items;
    /// Null while it is yet to be written.
    std::shared_ptr<const Passage> passage;
  };

  struct Global {
    const Word* first = nullptr;
    Origin origin;
  };

  /// What is known of one id.
  struct Mark {
    /// For a movable global, its index in `globals_`.
    std::optional<std::uint32_t> movable;
    /// The last walk that met it.
    std::uint32_t walk = 0;
  };

  void survey(const ModulePieces& module);
  void findGlobals(const Piece& piece);
  void findUses(const Piece& piece, Survey& survey);
  /// Visits the movable globals that an instruction uses and that the present walk has not met.
  template <typename Visit>
  void forEachNewMovable(Instruction instruction, const Visit& visit);
  /// Indices in `globals_`.
  std::vector<std::uint32_t> orderGlobals();
  void place(std::uint32_t global, std::vector<std::uint32_t>& order);
  /// Returns whether all ids that had names kept them.
  bool assignNames(std::size_t globalsPiece);
  void writePassages(const ModulePieces& module, PassageWriter& writer);

  GlobalOrder order_;
  IdNames names_;
  std::vector<Survey> surveys_;
  std::vector<Global> globals_;
  std::vector<std::uint32_t> listedGlobals_;
  std::vector<Mark> marks_;
  std::uint32_t walk_ = 0;
  std::size_t writtenFunctionCount_ = 0;
};

}  // namespace shaderd::spirv
