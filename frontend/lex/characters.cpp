#include "frontend/lex/characters.h"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <cstdio>

namespace shaderd {
namespace {

namespace utf = boost::nowide::utf;

constexpr char32_t kReplacementCharacter = 0xFFFD;

struct LookAlike {
  char32_t first;
  char32_t last;
  std::string_view name;
};

constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {0x00A0, 0x00A0, "a no-break space"},
    {0x00D7, 0x00D7, "a multiplication sign"},
    {0x037E, 0x037E, "a Greek question mark"},
    {0x2000, 0x200A, "a typographic space"},
    {0x200B, 0x200F, "an invisible character"},
    {0x2010, 0x2015, "a dash"},
    {0x2018, 0x201F, "a curly quote"},
    {0x202F, 0x202F, "a no-break space"},
    {0x2212, 0x2212, "a typographic minus sign"},
    {0x3000, 0x3000, "an ideographic space"},
    {0xFEFF, 0xFEFF, "a byte-order mark"},
    {0xFF01, 0xFF20, "full-width punctuation"},
});

}  // namespace

CodePoint decodeCharacter(std::string_view text) {
  const char* end = text.data();
  const utf::code_point value = utf::utf_traits<char>::decode(end, text.data() + text.size());
  if (!utf::is_valid_codepoint(value)) {
    return {kReplacementCharacter, 1};
  }
  return {value, static_cast<std::size_t>(end - text.data())};
}

std::size_t startOfCharacter(std::string_view text, std::size_t offset) {
  const std::size_t first = offset - std::min<std::size_t>(offset, utf::utf_traits<char>::max_width - 1);
  while (offset > first && offset < text.size() && utf::utf_traits<char>::is_trail(text[offset])) {
    --offset;
  }
  return offset;
}

std::string_view lookAlikeName(char32_t character) {
  for (const LookAlike& lookAlike : kLookAlikes) {
    if (lookAlike.first <= character && character <= lookAlike.last) {
      return lookAlike.name;
    }
  }
  return {};
}

std::string describeCharacter(std::string_view text) {
  const CodePoint character = decodeCharacter(text);
  std::string quoted = "'" + std::string(text.substr(0, character.length)) + "'";
  if (character.value > ' ' && character.value < 0x7F) {
    return quoted;
  }
  if (character.value == kReplacementCharacter) {
    return "a byte that is not UTF-8";
  }
  std::array<char, 16> number{};
  std::snprintf(number.data(), number.size(), " (U+%04X)", static_cast<unsigned>(character.value));
  const std::string_view name = character.value < 0xA0 ? "a control character" : lookAlikeName(character.value);
  return (name.empty() ? quoted : std::string(name)) + number.data();
}

}  // namespace shaderd
