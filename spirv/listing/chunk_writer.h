// Writes instructions as lines of text.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "spirv/listing/id_names.h"
#include "spirv/listing/listing.h"
#include "spirv/module/operand_reader.h"
#include "spirv/module/pieces.h"

namespace shaderd::spirv {

/// A line of the source, which stands as a comment above one of a piece's instructions.
struct Quote {
  std::size_t instruction = 0;
  SourceLine line;
};

/// In a function, each instruction quotes its line, unless that is the last one quoted.
std::vector<Quote> findQuotes(const Piece& piece, const LineFinder& findLine);

/// It reads no program, so any thread may use it.
class ChunkWriter {
 public:
  explicit ChunkWriter(const IdNames& names) : names_(names) {}

  /// For the start of the next chunk.
  void writeComment(std::string_view comment, Origin origin = {});
  std::shared_ptr<const Chunk> write(const Piece& piece, std::span<const Quote> quotes);

 private:
  std::string& text() { return draft_.text; }

  void writeQuote(const SourceLine& line);
  void writeId(SpvId id);
  /// Writes all that comes before the opcode's name.
  void writeResult(SpvId id);
  void writeRawWords(std::span<const Word> words, std::string_view prefix);
  void writeInstruction(Instruction instruction);
  void writeOperand(Instruction instruction, const DecodedOperand& operand);
  void writeString(std::span<const Word> words);
  void writeEnumerant(Kind kind, Word value);
  void writeMask(Kind kind, Word mask);
  void writeExtendedInstruction(SpvId import, Word number);

  const IdNames& names_;
  Chunk draft_;
  /// Of the instruction that is being written.
  Origin origin_;
  std::unordered_map<Word, std::optional<Kind>> sets_;
};

}  // namespace shaderd::spirv
