#include "server/project/support/strings.h"

#include <algorithm>
#include <charconv>

#include "frontend/support/letter_case.h"
#include "frontend/support/spelling.h"

namespace shaderd::server {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t begin = text.find_first_not_of(kSpace);
  return begin == std::string_view::npos ? "" : text.substr(begin, text.find_last_not_of(kSpace) + 1 - begin);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    if (end > begin) {
      parts.push_back(text.substr(begin, end - begin));
    }
    begin = end + 1;
  }
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    result.append(&part == parts.data() ? "" : separator).append(part);
  }
  return result;
}

std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words(1);
  for (std::size_t index = 0; index < name.size(); ++index) {
    const char letter = lowerLetter(name[index]);
    const bool isLetterOfWord = letter >= 'a' && letter <= 'z';
    if (!isLetterOfWord || (letter != name[index] && index > 0 && name[index - 1] == lowerLetter(name[index - 1]))) {
      words.emplace_back();
    }
    if (isLetterOfWord) {
      words.back() += letter;
    }
  }
  return words;
}

std::optional<int> parseInteger(std::string_view text) {
  int value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  return result.ec == std::errc() && result.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  NearestWord nearest(word);
  for (const std::string_view candidate : candidates) {
    nearest.consider(candidate);
  }
  return nearest.best().empty() ? "" : " (did you mean '" + std::string(nearest.best()) + "'?)";
}

}  // namespace shaderd::server
