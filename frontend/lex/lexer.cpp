#include "frontend/lex/lexer.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <string>
#include <utility>

#include "frontend/lex/characters.h"

namespace shaderd {
namespace {

constexpr int kTabWidth = 4;
constexpr char kLowerCaseBit = 0x20;

/// Zero if no line ends at `at`.
int lineEndLength(const char* at) {
  if (*at == '\r') {
    return at[1] == '\n' ? 2 : 1;
  }
  return *at == '\n' ? 1 : 0;
}

/// What a token's first character says of it.
struct Start {
  /// `Invalid` where the character alone does not say.
  TokenKind kind = TokenKind::Invalid;
  /// The operator that it is if a space or a letter comes next.
  TokenKind loneKind = TokenKind::Invalid;
  /// Whether white space, a comment or a line continuation may start with it.
  bool mayBeSpace = false;
};

constexpr auto kStarts = [] {
  using enum TokenKind;
  std::array<Start, 256> table{};
  for (std::size_t code = 0; code < table.size(); ++code) {
    table[code].kind = isLetter(static_cast<char>(code)) ? Identifier : Invalid;
  }
  for (const auto& [character, kind] :
       {std::pair('(', LeftParen), std::pair(')', RightParen), std::pair('[', LeftBracket),
        std::pair(']', RightBracket), std::pair('{', LeftBrace), std::pair('}', RightBrace), std::pair(',', Comma),
        std::pair(';', Semicolon), std::pair('?', Question), std::pair('~', Tilde)}) {
    table[character].kind = kind;
  }
  for (const auto& [character, kind] :
       {std::pair('.', Dot), std::pair('=', Equal), std::pair('+', Plus), std::pair('-', Minus), std::pair('*', Star),
        std::pair('/', Slash), std::pair('<', Less), std::pair('>', Greater)}) {
    table[character].loneKind = kind;
  }
  for (const char character : std::string_view(" \t\f\v\n\r/\\")) {
    table[character].mayBeSpace = true;
  }
  return table;
}();

const Start& startOf(char character) {
  return kStarts[static_cast<unsigned char>(character)];
}

const char* skipWordCharacters(const char* at) {
  while (isWordCharacter(*at)) {
    ++at;
  }
  return at;
}

}  // namespace

Lexer::Lexer(NameTable& names, std::string_view text, std::uint32_t base, bool startsLine)
    : names_(&names),
      begin_(text.data()),
      end_(text.data() + text.size()),
      at_(begin_),
      furthest_(begin_),
      base_(base),
      startsLine_(startsLine) {
  assert(end_ == nullptr || *end_ == '\0');
}

Token Lexer::next() {
  const char* before = at_;
  const char* start = *before == ' ' && !startsLine_ ? before + 1 : before;
  if (startOf(*start).mayBeSpace) {
    skipSpace();
    start = at_;
  }
  Token token;
  token.flags.set(TokenFlag::FollowsSpace, start != before);
  token.flags.set(TokenFlag::StartsLine, startsLine_);
  token.indentation = indentation_;

  const char* stop = start + 1;
  token.kind = startOf(*start).kind;
  if (token.is(TokenKind::Identifier)) {
    stop = skipWordCharacters(stop);
    token.kind = *stop == '\\' || !isAscii(*stop) ? TokenKind::Invalid : TokenKind::Identifier;
  } else if (const TokenKind lone = startOf(*start).loneKind;
             lone != TokenKind::Invalid && (*stop == ' ' || startOf(*stop).kind == TokenKind::Identifier)) {
    token.kind = lone;
  }
  if (token.is(TokenKind::Invalid)) {
    at_ = start;
    return scanAny(token);
  }
  at_ = stop;
  startsLine_ = false;
  token.range = {offsetOf(start), offsetOf(stop)};
  if (token.is(TokenKind::Identifier) && !isSkimming_) {
    token.text = names_->intern({start, stop});
  }
  return token;
}

Token Lexer::scanAny(Token token) {
  const char* start = at_;
  if (isAtLineEnd()) {
    token.kind = isInDirective_ ? TokenKind::EndOfLine : TokenKind::EndOfFile;
  } else {
    startsLine_ = false;
    token.kind = scanToken(token);
    if (token.kind < TokenKind::UnterminatedComment && !isSkimming_) {
      token.text = internSince(start);
    }
  }
  token.range = {offsetOf(start), offset()};
  return token;
}

std::optional<std::string_view> Lexer::readUpTo(char closer) {
  const char* start = at_;
  const char* stop = start;
  while (stop != end_ && *stop != closer && lineEndLength(stop) == 0) {
    ++stop;
  }
  if (*stop != closer) {
    return std::nullopt;
  }
  at_ = stop + 1;
  return std::string_view(start, stop - start);
}

bool Lexer::skipCharacter(char wanted) {
  skipSpace();
  return accept(wanted);
}

void Lexer::leaveDirective() {
  const bool wasSkimming = std::exchange(isSkimming_, true);
  while (!next().is(TokenKind::EndOfLine)) {
  }
  isSkimming_ = wasSkimming;
  isInDirective_ = false;
  skipLineEnd();
}

void Lexer::skipPlainText() {
  assert(!startsLine_);
  at_ += std::strcspn(at_, "\\\r\n/\"'");
}

std::optional<std::uint32_t> Lexer::takeContinuation() {
  const char* found = std::exchange(firstContinuation_, nullptr);
  return found != nullptr ? std::optional(offsetOf(found)) : std::nullopt;
}

const char* Lexer::skipContinuationsSlowly(const char* at) {
  while (*at == '\\' && lineEndLength(at + 1) > 0) {
    firstContinuation_ = firstContinuation_ != nullptr ? firstContinuation_ : at;
    at += 1 + lineEndLength(at + 1);
  }
  furthest_ = std::max(furthest_, std::min(at + 1, end_));
  return at;
}

bool Lexer::accept(char wanted) {
  if (current() != wanted) {
    return false;
  }
  advance();
  return true;
}

bool Lexer::isAtLineEnd() {
  const char* at = skipContinuations(at_);
  return at == end_ || *at == '\n' || *at == '\r';
}

void Lexer::skipLineEnd() {
  at_ += lineEndLength(at_);
  startsLine_ = true;
  indentation_ = 0;
}

void Lexer::skipSpace() {
  while (true) {
    at_ = skipContinuations(at_);
    const char c = *at_;
    if (c == ' ' || c == '\t' || c == '\f' || c == '\v') {
      const char* first = at_;
      while (*++at_ == ' ' && c == ' ') {
      }
      if (startsLine_) {
        indentation_ += c == '\t' ? kTabWidth - indentation_ % kTabWidth : at_ - first;
      }
    } else if ((c == '\n' || c == '\r') && !isInDirective_) {
      skipLineEnd();
    } else if (c == '/' && following() == '/') {
      const char* earlierContinuation = firstContinuation_;
      at_ += std::strcspn(at_, "\\\r\n");
      while (!isAtLineEnd()) {
        advance();
      }
      firstContinuation_ = earlierContinuation;
    } else if (c != '/' || following() != '*' || !skipBlockComment()) {
      return;
    }
  }
}

bool Lexer::skipBlockComment() {
  const char* earlierContinuation = firstContinuation_;
  const char* at = skipContinuations(at_ + 1) + 1;
  while ((at = static_cast<const char*>(std::memchr(at, '*', end_ - at))) != nullptr) {
    at = skipContinuations(at + 1);
    if (*at == '/') {
      at_ = at + 1;
      firstContinuation_ = earlierContinuation;
      return true;
    }
  }
  return false;
}

TokenKind Lexer::scanToken(Token& token) {
  const char c = *at_;
  if (isLetter(c)) {
    scanIdentifier(token);
    return TokenKind::Identifier;
  }
  if (isDigit(c) || (c == '.' && isDigit(following()))) {
    scanNumber();
    return TokenKind::Number;
  }
  if (c == '"' || c == '\'') {
    return scanQuoted(token);
  }
  if (!isAscii(c)) {
    const char* start = at_;
    scanIdentifier(token);
    if (at_ != start) {
      return TokenKind::Identifier;
    }
    at_ += decodeCharacter({at_, end_}).length;
    return TokenKind::Invalid;
  }
  return scanPunctuation();
}

void Lexer::scanIdentifier(Token& token) {
  while (true) {
    at_ = skipWordCharacters(at_);
    const char* next = skipContinuations(at_);
    if (isWordCharacter(*next)) {
      at_ = next;
      continue;
    }
    if (isAscii(*next)) {
      return;
    }
    // A foreign letter stays in the name, so that it makes one error and not a syntax error besides.
    const CodePoint character = decodeCharacter({next, end_});
    if (!lookAlikeName(character.value).empty()) {
      return;
    }
    token.flags.set(TokenFlag::Malformed);
    at_ = next + character.length;
  }
}

void Lexer::scanNumber() {
  const bool isHexadecimal = *at_ == '0' && (following() == 'x' || following() == 'X');
  const char exponentMark = isHexadecimal ? 'p' : 'e';
  bool mayHaveDot = true;
  while (true) {
    const char c = current();
    // In `1.xxx` and `1.0.rr` the last dot starts a swizzle.
    if (c == '.' && mayHaveDot && following() != 'x' && following() != 'r') {
      advance();
      mayHaveDot = false;
      if (current() == '#' && following() == 'I') {
        advance();
      }
    } else if (isWordCharacter(c)) {
      advance();
      mayHaveDot = mayHaveDot && (isDigit(c) || isHexadecimal);
      if ((c | kLowerCaseBit) == exponentMark && (current() == '+' || current() == '-')) {
        advance();
      }
    } else {
      return;
    }
  }
}

TokenKind Lexer::scanQuoted(Token& token) {
  const char quote = *at_++;
  const char* afterQuote = at_;
  while (!isAtLineEnd()) {
    const char c = current();
    advance();
    if (c == quote) {
      return quote == '"' ? TokenKind::String : TokenKind::Character;
    }
    if (c == '\\' && !isAtLineEnd()) {
      advance();
    }
  }
  if (quote == '\'') {
    furthest_ = std::max(furthest_, std::exchange(at_, afterQuote));
    return TokenKind::Invalid;
  }
  token.flags.set(TokenFlag::Malformed);
  return TokenKind::String;
}

TokenKind Lexer::scanPunctuation() {
  using enum TokenKind;
  const auto orAssigning = [this](TokenKind plain, TokenKind assigning) { return accept('=') ? assigning : plain; };
  switch (*at_++) {
    case '.':
      return current() == '.' && following() == '.' && accept('.') && accept('.') ? Ellipsis : Dot;
    case ':':
      return accept(':') ? ColonColon : Colon;
    case '#':
      return accept('#') ? HashHash : Hash;
    case '+':
      return accept('+') ? PlusPlus : orAssigning(Plus, PlusEqual);
    case '-':
      return accept('-') ? MinusMinus : orAssigning(Minus, MinusEqual);
    case '*':
      return orAssigning(Star, StarEqual);
    case '%':
      return orAssigning(Percent, PercentEqual);
    case '!':
      return orAssigning(Bang, BangEqual);
    case '=':
      return orAssigning(Equal, EqualEqual);
    case '&':
      return accept('&') ? AmpersandAmpersand : orAssigning(Ampersand, AmpersandEqual);
    case '|':
      return accept('|') ? PipePipe : orAssigning(Pipe, PipeEqual);
    case '^':
      return accept('^') ? CaretCaret : orAssigning(Caret, CaretEqual);
    case '<':
      return accept('<') ? orAssigning(LessLess, LessLessEqual) : orAssigning(Less, LessEqual);
    case '>':
      return accept('>') ? orAssigning(GreaterGreater, GreaterGreaterEqual) : orAssigning(Greater, GreaterEqual);
    case '/':
      if (accept('*')) {
        at_ = end_;
        return UnterminatedComment;
      }
      return orAssigning(Slash, SlashEqual);
    default:
      return Invalid;
  }
}

Name Lexer::internSince(const char* start) {
  if (furthest_ <= start) {
    return names_->intern({start, at_});
  }
  std::string spelling;
  for (const char* at = skipContinuations(start); at < at_; at = skipContinuations(at + 1)) {
    spelling += *at;
  }
  return names_->intern(spelling);
}

}  // namespace shaderd
