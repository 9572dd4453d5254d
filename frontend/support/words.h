// Words, as the tables hold them: alone, or in lists with spaces between.
#pragma once

#include <algorithm>
#include <string_view>

#include "frontend/support/letter_case.h"

namespace shaderd {

/// Removes the first word of `text`, with the space after it, and returns the word.
inline std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

inline bool isAmong(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (takeWord(words) == word) {
      return true;
    }
  }
  return false;
}

inline bool isAmongInAnyCase(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (equalsIgnoringCase(takeWord(words), word)) {
      return true;
    }
  }
  return false;
}

/// Does nothing if `text` does not start with `prefix`. Most words differ at once, which this sees without a call.
constexpr bool removePrefix(std::string_view& text, std::string_view prefix) {
  if (std::ranges::mismatch(prefix, text).in1 != prefix.end()) {
    return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace shaderd
