// Reading the space-separated lists that the tables hold.
#pragma once

#include <algorithm>
#include <string_view>

namespace shaderd::glsl {

/// Removes the first word of `text`, with the space after it, and returns the word.
inline std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

}  // namespace shaderd::glsl
