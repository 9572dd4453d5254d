// Classes of characters, and UTF-8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace shaderd {

constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
inline constexpr auto kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (std::size_t code = 0; code < table.size(); ++code) {
    table[code] = isLetter(static_cast<char>(code)) || isDigit(static_cast<char>(code));
  }
  return table;
}();
constexpr bool isWordCharacter(char c) {
  return kWordCharacters[static_cast<unsigned char>(c)];
}
constexpr bool isAscii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}

struct CodePoint {
  /// U+FFFD for bytes that are not UTF-8.
  char32_t value;
  std::size_t length;
};

/// The first character of a text that is not empty.
CodePoint decodeCharacter(std::string_view text);
/// Where a text may be cut: `offset`, or else the start of the character that it lies in.
std::size_t startOfCharacter(std::string_view text, std::size_t offset);

/// UTF-8's.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
/// Zero unless `text` starts with that mark.
constexpr std::uint32_t lengthOfByteOrderMark(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? static_cast<std::uint32_t>(kByteOrderMark.size()) : 0;
}

/// What a character that is easily mistaken for ASCII is called, such as "a no-break space"; else empty.
std::string_view lookAlikeName(char32_t character);

/// For messages: "'@'", "'é' (U+00E9)", "a no-break space (U+00A0)".
std::string describeCharacter(std::string_view text);

}  // namespace shaderd
