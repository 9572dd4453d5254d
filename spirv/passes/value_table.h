// The table of value numbering: finds an earlier result of the same computation that is still in scope.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/support/fingerprint_map.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

class ValueTable {
 public:
  explicit ValueTable(std::size_t expectedSize);

  /// None if there is no such value.
  SpvId find(Operands key) const;
  void add(Operands key, SpvId value);

  /// What is added between these two is forgotten again.
  void openScope() { scopes_.push_back(changes_.size()); }
  void closeScope();

 private:
  /// A computation. Out of its scope, it has no value.
  struct Row {
    std::uint32_t firstWord = 0;
    std::uint32_t wordCount = 0;
    SpvId value;
  };
  struct Change {
    Id<Row> row;
    SpvId earlierValue;
  };

  bool hasKey(Id<Row> row, Operands key) const;

  FingerprintMap<Id<Row>> index_;
  IdVector<Id<Row>, Row> rows_;
  std::vector<Change> changes_;
  std::vector<Operand> keys_;
  std::vector<std::size_t> scopes_;
};

}  // namespace shaderd::spirv
