#include "spirv/module/binary.h"

#include <climits>
#include <cstring>

namespace shaderd::spirv {
namespace {

Word swapBytes(Word word) {
  Word swapped = 0;
  for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
    swapped = swapped << CHAR_BIT | (word >> (byte * CHAR_BIT) & UCHAR_MAX);
  }
  return swapped;
}

std::string findFramingProblem(const Binary& binary) {
  if (binary.bound() > Binary::kMaxBound) {
    return "its id bound is beyond SPIR-V's limit";
  }
  for (std::size_t offset = Binary::kHeaderWords; offset < binary.words.size();) {
    const std::size_t size = Instruction(&binary.words[offset]).size();
    if (size == 0) {
      return "the instruction at word " + std::to_string(offset) + " has no length";
    }
    if (size > binary.words.size() - offset) {
      return "it ends in the middle of the instruction at word " + std::to_string(offset);
    }
    offset += size;
  }
  return {};
}

}  // namespace

std::string_view Binary::bytes() const {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

std::optional<Binary> readBinary(std::string_view bytes, std::string& problem) {
  Binary binary;
  binary.words.resize(bytes.size() / sizeof(Word));
  if (!binary.words.empty()) {
    std::memcpy(binary.words.data(), bytes.data(), binary.words.size() * sizeof(Word));
  }
  if (!binary.words.empty() && binary.words.front() == swapBytes(Binary::kMagicNumber)) {
    for (Word& word : binary.words) {
      word = swapBytes(word);
    }
  }
  if (binary.words.empty() || binary.words.front() != Binary::kMagicNumber) {
    problem = "it does not start with SPIR-V's magic number";
  } else if (binary.words.size() < Binary::kHeaderWords || bytes.size() % sizeof(Word) != 0) {
    problem = "it is truncated";
  } else {
    problem = findFramingProblem(binary);
  }
  return problem.empty() ? std::optional(std::move(binary)) : std::nullopt;
}

}  // namespace shaderd::spirv
