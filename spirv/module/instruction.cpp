#include "spirv/module/instruction.h"

#include <climits>

namespace shaderd::spirv {

void OperandList::append(std::span<const Operand> operands) {
  for (const Operand operand : operands) {
    add(operand);
  }
}

void OperandList::addString(std::string_view text) {
  for (std::size_t first = 0; first <= text.size(); first += sizeof(Word)) {
    Word word = 0;
    for (std::size_t byte = 0; byte < sizeof(Word) && first + byte < text.size(); ++byte) {
      word |= static_cast<Word>(static_cast<unsigned char>(text[first + byte])) << (byte * CHAR_BIT);
    }
    add(word);
  }
}

void OperandList::removeLast() {
  if (size_ > kInlineCapacity) {
    spilled_.pop_back();
  }
  --size_;
}

void OperandList::spill(Operand operand) {
  if (size_ == kInlineCapacity) {
    spilled_.assign(inline_.begin(), inline_.end());
  }
  spilled_.push_back(operand);
}

std::string decodeString(std::span<const Word> words) {
  std::string text;
  for (const Word word : words) {
    for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
      const auto letter = static_cast<char>(word >> (byte * CHAR_BIT));
      if (letter == '\0') {
        return text;
      }
      text += letter;
    }
  }
  return text;
}

void Code::add(Op op, SpvId type, SpvId result, Operands operands, Origin origin) {
  const std::size_t size = 1 + (type ? 1 : 0) + (result ? 1 : 0) + operands.size();
  if (size > Instruction::kMaxWords) {
    hasOverflowed_ = true;
    add(op, type, result, operands.first(1), origin);
    return;
  }
  words_.push_back(static_cast<Word>(size) << Instruction::kCountShift | static_cast<Word>(op));
  if (type) {
    words_.push_back(type.word());
  }
  if (result) {
    words_.push_back(result.word());
  }
  for (const Operand operand : operands) {
    words_.push_back(operand.word);
  }
  origins_.push_back(origin);
}

void Code::append(const Code& other) {
  words_.insert(words_.end(), other.words_.begin(), other.words_.end());
  origins_.insert(origins_.end(), other.origins_.begin(), other.origins_.end());
  hasOverflowed_ = hasOverflowed_ || other.hasOverflowed_;
}

void Code::reserve(std::size_t instructionCount) {
  constexpr std::size_t kTypicalWords = 5;
  words_.reserve(instructionCount * kTypicalWords);
  origins_.reserve(instructionCount);
}

}  // namespace shaderd::spirv
