// Tokens. Keywords are identifiers here, since which words are keywords depends on version and extensions.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/support/name.h"
#include "frontend/text/source_range.h"

namespace shaderd {

enum class TokenKind : std::uint8_t {
  EndOfFile,
  /// Only inside a directive.
  EndOfLine,
  Identifier,
  /// Whatever starts like a number. The checker reads it.
  Number,
  /// With its quotes.
  String,
  Character,
  /// A character that belongs to no token.
  Invalid,
  /// A `/*` and the rest of the file.
  UnterminatedComment,

  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Dot,
  Ellipsis,
  Comma,
  Colon,
  ColonColon,
  Semicolon,
  Question,
  Hash,
  HashHash,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  PlusPlus,
  MinusMinus,
  Bang,
  Tilde,
  Ampersand,
  Pipe,
  Caret,
  AmpersandAmpersand,
  PipePipe,
  CaretCaret,
  LessLess,
  GreaterGreater,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  EqualEqual,
  BangEqual,
  Equal,
  PlusEqual,
  MinusEqual,
  StarEqual,
  SlashEqual,
  PercentEqual,
  LessLessEqual,
  GreaterGreaterEqual,
  AmpersandEqual,
  PipeEqual,
  CaretEqual,
};

inline constexpr TokenKind kFirstPunctuation = TokenKind::LeftParen;

/// Of punctuation; empty for other kinds.
std::string_view spellingOf(TokenKind kind);

enum class TokenFlag : std::uint8_t {
  StartsLine,
  FollowsSpace,
  /// It comes out of a macro's expansion.
  Expanded,
  /// A macro's name that turned up in that macro's own expansion, and is never expanded.
  Painted,
  /// A string without its end, or an identifier with a character outside ASCII.
  Malformed,
  /// Something just before it was reported and dropped, so a syntax error here is no news.
  FollowsError,
  /// The parser put it in, and reported that it was missing.
  MadeUp,
};

struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  Flags<TokenFlag, std::uint8_t> flags;
  /// The width of the white space that its line starts with.
  std::uint16_t indentation = 0;
  /// The spelling of all but punctuation.
  Name text;
  SourceRange range;

  bool is(TokenKind other) const { return kind == other; }
  bool startsLine() const { return flags.has(TokenFlag::StartsLine); }
  std::string_view spelling(const NameTable& names) const { return text ? names[text] : spellingOf(kind); }
};
static_assert(sizeof(Token) == 16);

}  // namespace shaderd
