// Finds the symbols that some others depend on, in an order in which a module can define them.
#pragma once

#include <span>
#include <vector>

#include "spirv/ir/module.h"
#include "spirv/write/result_ids.h"

namespace shaderd::spirv {

/// Each symbol comes behind what it names, and otherwise in the order in which it was added. So the order does not show
/// when a symbol was made, nor for which code.
class SymbolOrder {
 public:
  struct Row {
    SpvId symbol;
    /// A struct may hold its own address, so the type of an address has two rows, of which this is the first.
    bool isForward = false;
  };

  /// With `ids`, their substitutes take the places of symbols.
  explicit SymbolOrder(const Module& module, const ResultIds* ids = nullptr)
      : module_(module), ids_(ids), isAdded_(module.symbolCount()) {}

  void add(SpvId symbol) {
    if (symbol.word() >= isAdded_.size() || isAdded_[symbol.word()] == 0) {
      addNew(symbol);
    }
  }
  /// Adds the operands that are ids.
  void add(Operands operands);
  void add(const std::vector<SpvId>& symbols);

  std::span<const Row> rows() const { return rows_; }

 private:
  void addNew(SpvId symbol);
  void define(SpvId symbol);

  const Module& module_;
  const ResultIds* ids_;
  std::vector<std::uint8_t> isAdded_;
  std::vector<Row> rows_;
  /// Addresses whose structs wait until no other type is half defined.
  std::vector<SpvId> forwardPointers_;
  std::uint32_t openTypes_ = 0;
};

}  // namespace shaderd::spirv
