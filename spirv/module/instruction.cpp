#include "spirv/module/instruction.h"

#include <algorithm>
#include <climits>
#include <vector>

namespace shaderd::spirv {

void OperandList::addString(std::string_view text) {
  text = text.substr(0, text.find('\0'));
  for (std::size_t start = 0; start <= text.size(); start += sizeof(Word)) {
    Word word = 0;
    for (std::size_t byte = 0; byte < sizeof(Word) && start + byte < text.size(); ++byte) {
      word |= Word{static_cast<unsigned char>(text[start + byte])} << (byte * CHAR_BIT);
    }
    add(word);
  }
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

std::string decodeString(Operands operands) {
  std::vector<Word> words(operands.size());
  std::ranges::transform(operands, words.begin(), &Operand::word);
  return decodeString(words);
}

bool Code::operator==(const Code& other) const {
  return std::ranges::equal(words_, other.words_) && std::ranges::equal(origins_, other.origins_);
}

void Code::append(const Code& other) {
  words_.append(other.words_);
  origins_.append(other.origins_);
  hasOverflowed_ = hasOverflowed_ || other.hasOverflowed_;
}

void Code::clear() {
  words_.clear();
  origins_.clear();
  hasOverflowed_ = false;
}

}  // namespace shaderd::spirv
