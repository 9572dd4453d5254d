#include "spirv/module/instruction.h"

#include <algorithm>
#include <bit>
#include <climits>

namespace shaderd::spirv {

void OperandList::addString(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  text = text.substr(0, text.find('\0'));
  const std::size_t count = text.size() / sizeof(Word) + 1;
  Operand* words = extend(count);
  words[count - 1] = 0;
  std::ranges::copy(text, reinterpret_cast<char*>(words));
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

Code::Code(const Code& first, const Code& second) {
  words_.reserve(first.words_.size() + second.words_.size());
  origins_.reserve(first.origins_.size() + second.origins_.size());
  append(first);
  append(second);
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
