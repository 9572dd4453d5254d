// Tokens as a file spells them, with macros not expanded.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/lex/token.h"

namespace shaderd::server {

struct WrittenToken {
  TokenKind kind = TokenKind::EndOfFile;
  std::string_view text;
  SourceRange range;
  bool startsLine = false;

  bool is(TokenKind other) const { return kind == other; }
};

/// The tokens as written, in directives and in every branch too. Their ranges are offsets in `text`.
std::vector<WrittenToken> readWrittenTokens(std::string_view text, SourceRange within);

}  // namespace shaderd::server
