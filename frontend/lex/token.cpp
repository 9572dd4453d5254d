#include "frontend/lex/token.h"

#include <array>

namespace shaderd {

std::string_view spellingOf(TokenKind kind) {
  static constexpr auto kPunctuation = std::to_array<std::string_view>({
      "(",  ")",  "[",  "]",  "{",  "}",  ".",  "...", ",",  ":",  "::",  ";",   "?",  "#",  "##", "+", "-",
      "*",  "/",  "%",  "++", "--", "!",  "~",  "&",   "|",  "^",  "&&",  "||",  "^^", "<<", ">>", "<", ">",
      "<=", ">=", "==", "!=", "=",  "+=", "-=", "*=",  "/=", "%=", "<<=", ">>=", "&=", "|=", "^=",
  });
  constexpr auto kFirst = static_cast<std::size_t>(kFirstPunctuation);
  static_assert(kFirst + kPunctuation.size() == static_cast<std::size_t>(TokenKind::CaretEqual) + 1);
  return kind < kFirstPunctuation ? std::string_view() : kPunctuation[static_cast<std::size_t>(kind) - kFirst];
}

}  // namespace shaderd
