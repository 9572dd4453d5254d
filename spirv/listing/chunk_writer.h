// Writes instructions as lines of text.
#pragma once

#include <optional>
#include <unordered_map>

#include "spirv/listing/id_names.h"
#include "spirv/listing/listing.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {

class ChunkWriter {
 public:
  ChunkWriter(const IdNames& names, const LineFinder& findLine) : names_(names), findLine_(findLine) {}

  void writeComment(std::string_view comment, Origin origin = {});
  /// From an `OpFunction` on, each new line of the source is quoted first.
  void write(Instruction instruction, Origin origin);
  /// Gives what was written since the last call.
  std::shared_ptr<const Chunk> finish();

 private:
  std::string& text() { return draft_.text; }

  void quoteSource(Origin origin);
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
  const LineFinder& findLine_;
  Chunk draft_;
  /// Of the instruction that is being written.
  Origin origin_;
  bool isInFunction_ = false;
  Origin lastLookedUp_;
  std::optional<std::uint64_t> quotedLine_;
  std::unordered_map<Word, std::optional<Kind>> sets_;
};

}  // namespace shaderd::spirv
