// Text to tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/lex/token.h"

namespace shaderd {

/// Skips white space, comments and line continuations, and reports nothing: faults become tokens or flags.
class Lexer {
 public:
  Lexer() = default;
  /// A NUL must follow `text`. Its first byte gets the offset `base` in the ranges of tokens.
  Lexer(NameTable& names, std::string_view text, std::uint32_t base, bool startsLine);

  Token next();
  /// The text up to the next `closer` on this line, which is consumed; for the file names of `#include`.
  std::optional<std::string_view> readUpTo(char closer);
  /// Consumes a given character, if it is the next one but for white space.
  bool skipCharacter(char wanted);

  /// While set, a line's end is a token, which is returned until `leaveDirective`.
  void enterDirective() { isInDirective_ = true; }
  /// Skips what is left of the line, and its end.
  void leaveDirective();
  /// While set, tokens get no `text`.
  void setSkimming(bool isSkimming) { isSkimming_ = isSkimming; }
  /// After a token: passes over text without making tokens of it, up to where the line might end or a comment or a
  /// literal might start.
  void skipPlainText();

  std::uint32_t offset() const { return offsetOf(at_); }
  /// How far the tokens so far depend on the text, beyond the one character that follows them.
  std::uint32_t furthestOffset() const { return offsetOf(std::max(at_, furthest_)); }
  bool startsLine() const { return startsLine_; }
  /// The offset of the first line continuation since the last call, if there was one.
  std::optional<std::uint32_t> takeContinuation();
  bool hasContinuation() const { return firstContinuation_ != nullptr; }

 private:
  std::uint32_t offsetOf(const char* at) const { return base_ + static_cast<std::uint32_t>(at - begin_); }
  const char* skipContinuations(const char* at) { return *at == '\\' ? skipContinuationsSlowly(at) : at; }
  const char* skipContinuationsSlowly(const char* at);
  /// The character after the current one.
  char following() { return *skipContinuations(skipContinuations(at_) + 1); }
  char current() { return *skipContinuations(at_); }
  void advance() { at_ = skipContinuations(at_) + 1; }
  bool accept(char wanted);
  bool isAtLineEnd();

  /// Stops at a token, at a comment that does not end, or at the line's end in a directive.
  void skipSpace();
  bool skipBlockComment();
  void skipLineEnd();

  /// Handles every token, where `next` has short cuts for the common ones.
  Token scanAny(Token token);
  TokenKind scanToken(Token& token);
  void scanIdentifier(Token& token);
  void scanNumber();
  TokenKind scanQuoted(Token& token);
  TokenKind scanPunctuation();
  Name internSince(const char* start);

  NameTable* names_ = nullptr;
  const char* begin_ = nullptr;
  const char* end_ = nullptr;
  const char* at_ = nullptr;
  const char* furthest_ = nullptr;
  const char* firstContinuation_ = nullptr;
  std::uint32_t base_ = 0;
  std::uint16_t indentation_ = 0;
  bool startsLine_ = true;
  bool isInDirective_ = false;
  bool isSkimming_ = false;
};

}  // namespace shaderd
