#include "frontend/sema/hlsl/interface/spelling.h"

#include <algorithm>
#include <charconv>

namespace shaderd::hlsl {
namespace {

/// Leaves room to add offsets and shifts without overflow.
constexpr int kLargestNumber = 1 << 30;

}  // namespace

NumberedWord splitTrailingNumber(std::string_view word) {
  const std::size_t length = word.find_last_not_of("0123456789") + 1;
  if (length == word.size()) {
    return {word, std::nullopt};
  }
  int number = kLargestNumber;
  std::from_chars(word.data() + length, word.data() + word.size(), number);
  return {word.substr(0, length), std::min(number, kLargestNumber)};
}

}  // namespace shaderd::hlsl
