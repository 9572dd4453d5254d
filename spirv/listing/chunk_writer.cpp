#include "spirv/listing/chunk_writer.h"

#include <algorithm>
#include <bit>

#include "frontend/lex/characters.h"
#include "frontend/lex/printable.h"
#include "spirv/listing/literal_text.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kLongestComment = 200;

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

/// Cuts between characters, so that UTF-8 stays whole.
std::string_view shorten(std::string_view text) {
  return text.substr(0, startOfCharacter(text, std::min(text.size(), kLongestComment)));
}

Origin originAt(const Piece& piece, std::size_t instruction) {
  return instruction < piece.origins.size() ? piece.origins[instruction] : Origin();
}

}  // namespace

std::vector<Quote> findQuotes(const Piece& piece, const LineFinder& findLine) {
  std::vector<Quote> quotes;
  Origin lastLookedUp;
  std::size_t index = 0;
  for (const Instruction instruction : InstructionRange(piece.words)) {
    const Origin origin = originAt(piece, index);
    // Variables all come first, away from the rest of their lines.
    if (instruction.op() != Op::Variable && std::exchange(lastLookedUp, origin) != origin && origin) {
      const std::optional<SourceLine> line = findLine(origin);
      if (line && (quotes.empty() || quotes.back().line.key != line->key)) {
        quotes.push_back({index, *line});
      }
    }
    ++index;
  }
  return quotes;
}

void ChunkWriter::writeComment(std::string_view comment, Origin origin) {
  text() += comment;
  text() += '\n';
  draft_.lines.push_back({origin, true});
}

std::shared_ptr<const Chunk> ChunkWriter::write(const Piece& piece, std::span<const Quote> quotes) {
  std::size_t index = 0;
  for (const Instruction instruction : InstructionRange(piece.words)) {
    origin_ = originAt(piece, index);
    if (instruction.op() == Op::Function) {
      writeComment("");
    }
    if (!quotes.empty() && quotes.front().instruction == index) {
      writeQuote(quotes.front().line);
      quotes = quotes.subspan(1);
    }
    writeInstruction(instruction);
    text() += '\n';
    draft_.lines.push_back({origin_});
    ++index;
  }
  auto chunk = std::make_shared<const Chunk>(draft_);
  draft_.text.clear();
  draft_.lines.clear();
  return chunk;
}

void ChunkWriter::writeQuote(const SourceLine& line) {
  text() += "; ";
  if (!line.fileName.empty()) {
    text() += printable(line.fileName);
    text() += ": ";
  }
  writeComment(printable(shorten(trim(line.text))), origin_);
}

void ChunkWriter::writeId(SpvId id) {
  const std::string_view spelling = names_.spellingOf(id);
  if (spelling.empty()) {
    text() += '%';
    appendNumber(text(), id.word());
  }
  text() += spelling;
}

void ChunkWriter::writeResult(SpvId id) {
  constexpr std::string_view kNoResult = "               Op";
  constexpr std::string_view kEquals = " = Op";
  if (!id) {
    text() += kNoResult;
    return;
  }
  const std::size_t width = names_.spellingOf(id).size() + kEquals.size();
  text() += kNoResult.substr(0, kNoResult.size() - std::min(width, kNoResult.size()));
  writeId(id);
  text() += kEquals;
}

void ChunkWriter::writeRawWords(std::span<const Word> words, std::string_view prefix) {
  for (const Word word : words) {
    text() += prefix;
    appendNumber(text(), word);
  }
}

void ChunkWriter::writeInstruction(Instruction instruction) {
  const Entry* opcode = findEntry(instruction.op());
  if (opcode == nullptr) {
    writeResult({});
    text() += "Unknown(" + std::to_string(static_cast<Word>(instruction.op())) + ", " +
              std::to_string(instruction.size()) + ")";
    writeRawWords(instruction.from(1), " ");
    return;
  }
  writeResult(opcode->hasResult ? instruction.id(opcode->hasResultType ? 2 : 1) : SpvId());
  text() += opcode->name();
  if (hasOnlyIds(instruction)) {
    const std::size_t result = opcode->hasResult ? 2 : 0;
    for (std::size_t index = 1; index < instruction.size(); ++index) {
      if (index != result) {
        text() += ' ';
        writeId(instruction.id(index));
      }
    }
    return;
  }
  OperandReader reader(instruction, *opcode, names_.caseWordsOf(instruction));
  while (const std::optional<DecodedOperand> operand = reader.next()) {
    if (operand->kind != Kind::IdResult) {
      text() += ' ';
      writeOperand(instruction, *operand);
    }
  }
  writeRawWords(reader.rest(), " !");
}

void ChunkWriter::writeOperand(Instruction instruction, const DecodedOperand& operand) {
  const Word word = operand.words.front();
  const Category category = categoryOf(operand.kind);
  if (category == Category::Id) {
    writeId(SpvId(word));
  } else if (category == Category::ValueEnum) {
    writeEnumerant(operand.kind, word);
  } else if (category == Category::BitEnum) {
    writeMask(operand.kind, word);
  } else if (operand.kind == Kind::LiteralString) {
    writeString(operand.words);
  } else if (operand.kind == Kind::LiteralContextDependentNumber) {
    appendTypedNumber(text(), names_.literalTypeOf(instruction), operand.words);
  } else if (operand.kind == Kind::LiteralSpecConstantOpInteger) {
    writeEnumerant(Kind::Op, word);
  } else if (operand.kind == Kind::LiteralExtInstInteger) {
    writeExtendedInstruction(instruction.id(3), word);
  } else {
    appendNumber(text(), word);
  }
}

/// A string may span lines, each of which belongs to the instruction.
void ChunkWriter::writeString(std::span<const Word> words) {
  const std::size_t start = text().size();
  appendQuoted(text(), words);
  const auto breaks = std::count(text().begin() + static_cast<std::ptrdiff_t>(start), text().end(), '\n');
  draft_.lines.insert(draft_.lines.end(), static_cast<std::size_t>(breaks), {origin_});
}

void ChunkWriter::writeEnumerant(Kind kind, Word value) {
  if (const Entry* entry = findEntry(kind, value)) {
    text() += entry->name();
  } else {
    text() += '!';
    appendNumber(text(), value);
  }
}

void ChunkWriter::writeMask(Kind kind, Word mask) {
  std::string names;
  for (Word bits = mask; bits != 0; bits &= bits - 1) {
    const Entry* entry = findEntry(kind, Word{1} << std::countr_zero(bits));
    if (entry == nullptr) {
      names.clear();
      break;
    }
    names += names.empty() ? "" : "|";
    names += entry->name();
  }
  if (names.empty()) {
    writeEnumerant(kind, mask);
  }
  text() += names;
}

void ChunkWriter::writeExtendedInstruction(SpvId import, Word number) {
  const auto [set, isNew] = sets_.try_emplace(import.word());
  if (isNew) {
    set->second = findInstructionSet(decodeString(names_.definitionOf(import).from(2)));
  }
  const std::optional<Kind> kind = set->second;
  if (const Entry* entry = kind ? findEntry(*kind, number) : nullptr) {
    text() += entry->name();
  } else {
    appendNumber(text(), number);
  }
}

}  // namespace shaderd::spirv
