#include "frontend/lex/escapes.h"

#include <charconv>
#include <cstdint>

namespace shaderd {
namespace {

/// Removes a sequence, whose backslash is gone, from the start of `rest`.
char takeEscaped(std::string_view& rest) {
  constexpr std::string_view kLetters = "abfnrtv";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v";
  constexpr std::size_t kMaxOctalDigits = 3;
  const char first = rest.front();
  const std::string_view digits = first == 'x' ? rest.substr(1) : rest.substr(0, kMaxOctalDigits);
  std::uint64_t code = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, first == 'x' ? 16 : 8).ptr;
  if (end != digits.data()) {
    rest.remove_prefix(end - rest.data());
    return static_cast<char>(code);
  }
  rest.remove_prefix(1);
  const std::size_t letter = kLetters.find(first);
  return letter != std::string_view::npos ? kMeanings[letter] : first;
}

}  // namespace

std::string unescapeLiteral(std::string_view literal) {
  std::string text;
  std::string_view rest = literal.size() < 2 ? "" : literal.substr(1, literal.size() - 2);
  while (!rest.empty()) {
    const char character = rest.front();
    rest.remove_prefix(1);
    text += character == '\\' && !rest.empty() ? takeEscaped(rest) : character;
  }
  return text;
}

}  // namespace shaderd
