#include "tests/fuzz/targets/mutator.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstring>

namespace shaderd::fuzz {
namespace {

constexpr auto kEdgeNumbers = std::to_array<std::string_view>(
    {"0", "1", "2", "3", "4", "5", "-1", "1u", "0.5", "32", "255", "65536", "2147483647", "4294967295u", "1e39"});
constexpr auto kEdgeWords = std::to_array<std::uint32_t>({0, 1, 2, 8, 16, 32, 64, 0xFFFF, 0x3FFFFF, 1U << 31, ~0U});
constexpr auto kFragments = std::to_array<std::string_view>(
    {"[2]", "[0]", "[]", ".x", ".xy", "++", "-", "!", "{", "}", "(", ")", ";", ",", "\"", "/*", "\\\n", "\n#", "é"});

enum class TokenClass : std::uint8_t { Space, Word, Number, Operator, Punctuator };

TokenClass classOf(unsigned char character) {
  if (std::isalpha(character) != 0 || character == '_') {
    return TokenClass::Word;
  }
  if (std::isdigit(character) != 0) {
    return TokenClass::Number;
  }
  if (std::string_view("+-*/%<>=&|^!~").find(character) != std::string_view::npos) {
    return TokenClass::Operator;
  }
  return std::isspace(character) != 0 ? TokenClass::Space : TokenClass::Punctuator;
}

bool isOneToken(char left, char right) {
  const auto isAlphanumeric = [](char it) {
    return classOf(it) == TokenClass::Word || classOf(it) == TokenClass::Number;
  };
  return (isAlphanumeric(left) && isAlphanumeric(right)) ||
         (classOf(left) == TokenClass::Operator && classOf(right) == TokenClass::Operator);
}

}  // namespace

std::string_view Mutator::lineOf(std::string_view text) {
  const std::size_t begin = text.rfind('\n', below(text.size() + 1)) + 1;
  return text.substr(begin, std::min(text.find('\n', begin), text.size() - 1) + 1 - begin);
}

std::string_view Mutator::tokenOf(std::string_view text) {
  std::size_t begin = text.find_first_not_of(" \t\r\n", below(text.size() + 1));
  if (begin == std::string_view::npos) {
    return text.substr(text.size());
  }
  std::size_t end = begin + 1;
  while (begin > 0 && isOneToken(text[begin - 1], text[begin])) {
    --begin;
  }
  while (end < text.size() && isOneToken(text[end - 1], text[end])) {
    ++end;
  }
  return text.substr(begin, end - begin);
}

std::string_view Mutator::tokenLike(std::string_view token, std::string_view text) {
  // Names that start or end alike tend to fit the same places: `vec2` and `vec3`, `Texture2D` and `RWTexture2D`.
  const std::size_t alike = below(2) == 0 ? std::min<std::size_t>(token.size() / 2, 3) : 0;
  std::string_view found;
  for (int tries = 0; tries < 100 && !token.empty(); ++tries) {
    const std::string_view other = tokenOf(text);
    if (!other.empty() && other != token && classOf(other[0]) == classOf(token[0])) {
      found = other;
      if (other.starts_with(token.substr(0, alike)) || other.ends_with(token.substr(token.size() - alike))) {
        break;
      }
    }
  }
  return found;
}

Replacement Mutator::replacementIn(std::string_view text) {
  const auto replace = [text](std::string_view part, std::string_view with) {
    const auto begin = static_cast<std::size_t>(part.data() - text.data());
    return Replacement{begin, begin + part.size(), std::string(with)};
  };
  const std::string_view donor = below(2) == 0 ? text : std::string_view(oneOf(donors_));
  const std::string_view token = tokenOf(text);
  const std::string_view line = lineOf(text);
  switch (below(12)) {
    case 0:
      return replace(token, "");
    case 1:
      return replace(line, "");
    case 2:
      return replace(line, lineOf(donor));
    case 3:
    case 4:
      return replace(line.substr(0, 0), lineOf(donor));
    case 5:
      return replace(token.substr(0, 0), std::string(tokenOf(lineOf(donor).substr(0, 12))) + " ");
    case 6:
      return replace(token.substr(token.size()), oneOf(kFragments));
    case 7:
      return replace(token, oneOf(kEdgeNumbers));
    default:
      return replace(token, tokenLike(token, donor));
  }
}

std::string Mutator::mutateText(std::string_view text) {
  const Replacement change = replacementIn(text);
  return std::string(text).replace(change.begin, change.end - change.begin, change.text);
}

std::string Mutator::mutateWords(std::string_view bytes) {
  std::string changed(bytes);
  std::uint32_t word = oneOf(kEdgeWords);
  const std::size_t count = bytes.size() / sizeof word;
  if (count == 0) {
    return oneOf(donors_);
  }
  if (below(4) != 0) {
    std::memcpy(&word, &bytes[below(count) * sizeof word], sizeof word);
  }
  std::memcpy(&changed[below(count) * sizeof word], &word, sizeof word);
  return changed;
}

}  // namespace shaderd::fuzz
