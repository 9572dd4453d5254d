// Reading and rewriting a finished module, which is what all the tools here do.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// The instructions of a module, by position and by the id that they define. `binary` must outlive it.
class ModuleView {
 public:
  struct Row {
    Instruction instruction;
    Origin origin;
    SpvId result;
    /// The function that it is part of, if any.
    SpvId function;
  };

  explicit ModuleView(const Binary& binary);

  std::span<const Row> rows() const { return rows_; }
  /// An `OpNop` for an id that nothing defines.
  const Row& rowOf(SpvId id) const;
  Instruction definitionOf(SpvId id) const { return rowOf(id).instruction; }

  /// The indices of the words that are ids, the result's included.
  std::vector<std::size_t> idWords(Instruction instruction) const;
  /// False if inline SPIR-V has brought in something that the grammar does not describe.
  bool isUnderstood() const;

 private:
  std::vector<Row> rows_;
  std::vector<std::size_t> rowsById_;
};

/// Whether the instruction only says something about the id in its first operand.
bool isAnnotation(Op op);

/// The header of `binary`, with no instructions yet.
Binary emptyCopyOf(const Binary& binary);
void append(Binary& binary, Instruction instruction, Origin origin);
void append(Binary& binary, const Code& code);

}  // namespace shaderd::spirv
