// Words in which letter case does not matter. Only ASCII letters have a case here.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace shaderd {

constexpr char lowerLetter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lowerCase(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lowerLetter);
  return lowered;
}

inline bool equalsIgnoringCase(std::string_view first, std::string_view second) {
  return std::ranges::equal(first, second, {}, lowerLetter, lowerLetter);
}

}  // namespace shaderd
