#include "frontend/lex/printable.h"

#include <algorithm>

#include "frontend/lex/characters.h"

namespace shaderd {
namespace {

bool steersDisplay(char32_t character) {
  const bool isControl = (character < ' ' && character != '\t') || (character >= 0x7F && character < 0xA0);
  const bool setsLineOrDirection =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return isControl || setsLineOrDirection;
}

}  // namespace

std::string printable(std::string_view text) {
  const auto isPlain = [](char character) { return character >= ' ' && character <= '~'; };
  std::string result(text.begin(), std::ranges::find_if_not(text, isPlain));
  text.remove_prefix(result.size());
  while (!text.empty()) {
    const CodePoint character = decodeCharacter(text);
    const bool isMalformed = character.length == 1 && !isAscii(text.front());
    result += isMalformed || steersDisplay(character.value) ? "?" : text.substr(0, character.length);
    text.remove_prefix(character.length);
  }
  return result;
}

}  // namespace shaderd
