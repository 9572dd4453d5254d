#include "frontend/syntax/token_stream.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/support/format.h"
#include "frontend/syntax/brace_repair.h"

namespace shaderd::syntax {
namespace {

/// Each repair parses the declaration again, so their number is bounded.
constexpr std::size_t kMaxRepairsPerItem = 32;

/// In tokens. Each of many open brackets on a line looks for its closer.
constexpr std::size_t kFarthestCloser = 256;

int bracketStep(const Token& token) {
  using enum TokenKind;
  const bool opens = token.is(LeftParen) || token.is(LeftBracket) || token.is(LeftBrace);
  const bool closes = token.is(RightParen) || token.is(RightBracket) || token.is(RightBrace);
  return static_cast<int>(opens) - static_cast<int>(closes);
}

}  // namespace

void TokenStream::beginItem() {
  tokens_.clear();
  position_ = 0;
  visibleEnd_ = 0;
  repairCount_ = 0;
  lastErrorPosition_ = SIZE_MAX;
}

const Token& TokenStream::pull(std::size_t ahead) {
  if (outcome_ != Outcome::Parsed) {
    return endOfAttempt_ = {.range = tokens_.back().range};
  }
  const std::size_t wanted = position_ + ahead;
  while (tokens_.size() <= wanted && (tokens_.empty() || !tokens_.back().is(TokenKind::EndOfFile))) {
    host_.appendTokens(tokens_);
  }
  visibleEnd_ = tokens_.size();
  return tokens_[std::min(wanted, visibleEnd_ - 1)];
}

std::size_t TokenStream::distanceAfterGroup(std::size_t ahead) {
  const bool mayHoldStatements = at(TokenKind::LeftBrace, ahead);
  int depth = 0;
  do {
    const Token token = peek(ahead);
    if (token.is(TokenKind::EndOfFile) || (token.is(TokenKind::Semicolon) && !mayHoldStatements)) {
      break;
    }
    depth += bracketStep(token);
    ++ahead;
  } while (depth > 0);
  return ahead;
}

void TokenStream::warnThatDxcRefuses(std::string_view what) {
  if (language_ == Language::Hlsl && !isRecovering_) {
    errors_.push_back({&diag::kRefusedByDxc, {{}, peek().range}, {std::string(what)}});
  }
}

void TokenStream::splitGreater() {
  Token rest = peek();
  if (rest.is(TokenKind::GreaterGreater)) {
    if (builder_.program().options.hlsl.year <= 2021) {
      warnThatDxcRefuses("'>>' at the end of two lists of template arguments before HLSL 202x; write '> >'");
    }
    rest.kind = TokenKind::Greater;
  } else if (rest.is(TokenKind::GreaterEqual)) {
    rest.kind = TokenKind::Equal;
  } else if (rest.is(TokenKind::GreaterGreaterEqual)) {
    rest.kind = TokenKind::GreaterEqual;
  } else {
    return;
  }
  tokens_[position_].kind = TokenKind::Greater;
  rest.flags.clear(TokenFlag::StartsLine);
  tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(position_) + 1, rest);
  visibleEnd_ = tokens_.size();
}

SourceRange TokenStream::emptyRange() {
  const std::uint32_t end = position_ > 0 ? tokens_[position_ - 1].range.end : peek().range.begin;
  return {end, end};
}

template <typename... Arguments>
void TokenStream::report(const DiagnosticKind& kind, SourceRange range, const Arguments&... arguments) {
  ++errorCount_;
  const bool followsRepair = position_ > 0 && tokens_[position_ - 1].flags.has(TokenFlag::MadeUp);
  const bool followsError = followsRepair || peek().flags.hasAny({TokenFlag::FollowsError, TokenFlag::MadeUp});
  const bool isNews = !isRecovering_ && position_ != lastErrorPosition_ && !followsError;
  if (isNews && outcome_ == Outcome::Parsed) {
    errors_.push_back({&kind, {{}, range}, {std::string(arguments)...}});
  }
  isRecovering_ = true;
  lastErrorPosition_ = position_;
}

std::string TokenStream::describeNext() {
  return at(TokenKind::EndOfFile) ? "the end of the file" : inQuotes(peek().spelling(names()));
}

bool TokenStream::expect(TokenKind kind) {
  if (accept(kind)) {
    return true;
  }
  reportExpected(inQuotes(spellingOf(kind)));
  return false;
}

void TokenStream::expectCloser(TokenKind closer) {
  if (expect(closer)) {
    return;
  }
  int depth = 0;
  for (std::size_t ahead = 0; depth >= 0 && ahead < kFarthestCloser; ++ahead) {
    const Token token = peek(ahead);
    if (token.is(closer) && depth == 0) {
      position_ += ahead + 1;
      return;
    }
    if (token.startsLine() || token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace) ||
        token.is(TokenKind::EndOfFile)) {
      return;
    }
    depth += bracketStep(token);
  }
}

void TokenStream::expectSemicolon() {
  const bool wasSound = !isRecovering_;
  if (expect(TokenKind::Semicolon) || peek().startsLine() || at(TokenKind::RightBrace)) {
    return;
  }
  if (!wasSound || !at(TokenKind::Identifier)) {
    skipConstruct();
  }
}

Identifier TokenStream::expectName(std::string_view what) {
  if (isNameAt()) {
    return takeIdentifier();
  }
  reportExpected(what);
  return {{}, rangeFrom(position_)};
}

void TokenStream::reportExpected(std::string_view what) {
  // What is missing at the end of a line is shown there, and not on whatever comes next.
  const bool endsLine = position_ > 0 && (peek().startsLine() || at(TokenKind::EndOfFile));
  if (endsLine) {
    report(diag::kExpectedAfter, tokens_[position_ - 1].range, what,
           inQuotes(tokens_[position_ - 1].spelling(names())));
  } else {
    report(diag::kExpected, peek().range, what, describeNext());
  }
}

void TokenStream::reportStray(SourceRange range, std::string_view what) {
  report(diag::kUnexpected, range, what);
}

void TokenStream::skipUnsupported(std::string_view what) {
  report(diag::kUnsupported, peek().range, what);
  skipConstruct();
}

void TokenStream::skipConstruct() {
  const std::uint16_t indentation = peek().indentation;
  for (int braces = 0;;) {
    const Token token = take();
    braces += static_cast<int>(token.is(TokenKind::LeftBrace)) - static_cast<int>(token.is(TokenKind::RightBrace));
    if (token.is(TokenKind::EndOfFile) ||
        (braces <= 0 && (token.is(TokenKind::Semicolon) || token.is(TokenKind::RightBrace)))) {
      return;
    }
    const Token next = peek();
    const bool startsAfresh = next.startsLine() && next.indentation <= indentation && next.is(TokenKind::Identifier);
    if (startsAfresh || (braces <= 0 && next.is(TokenKind::RightBrace))) {
      return;
    }
  }
}

void TokenStream::abandonForOpenBrace() {
  if (outcome_ == Outcome::Parsed) {
    outcome_ = Outcome::OpenBrace;
    visibleEnd_ = 0;
  }
}

void TokenStream::abandonForLimit(std::string_view subject, std::size_t limit) {
  if (outcome_ == Outcome::Parsed) {
    builder_.report(diag::kLimitExceeded, {{}, peek().range}, subject, limit);
    outcome_ = Outcome::Limit;
    visibleEnd_ = 0;
  }
}

void TokenStream::beginAttempt(std::size_t start) {
  position_ = start;
  outcome_ = Outcome::Parsed;
  visibleEnd_ = tokens_.size();
  errors_.clear();
  lastErrorPosition_ = lastErrorPosition_ == start ? start : SIZE_MAX;
  isRecovering_ = false;
}

bool TokenStream::insertMissingBrace(std::size_t start) {
  const MissingBrace missing = findMissingBrace(tokensFrom(start), names());
  const std::size_t position = std::max(start + missing.position, start + 1);
  const SourceRange before = tokens_[position - 1].range;
  // What swallowed the rest of the file, such as a comment without its end, was already reported.
  if (!tokens_[std::min(position, tokens_.size() - 1)].flags.has(TokenFlag::FollowsError)) {
    builder_.report(diag::kExpectedAfter, {{}, before}, "'}'", inQuotes(tokens_[position - 1].spelling(names())))
        .note(diag::kOpenedHere, {{}, tokens_[start + missing.opener].range}, "{");
  }
  const Token brace{.kind = TokenKind::RightBrace, .flags = {TokenFlag::MadeUp}, .range = {before.end, before.end}};
  tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(position), brace);
  return ++repairCount_ < kMaxRepairsPerItem;
}

bool TokenStream::finishAttempts(std::size_t start) {
  const bool isParsed = std::exchange(outcome_, Outcome::Parsed) == Outcome::Parsed;
  visibleEnd_ = tokens_.size();
  for (const Message& error : errors_) {
    builder_.report(*error.kind, error.site).message.arguments = error.arguments;
  }
  if (isParsed) {
    return true;
  }
  position_ = start;
  for (int depth = 0;;) {
    const Token token = take();
    depth += bracketStep(token);
    if (token.is(TokenKind::EndOfFile) ||
        (depth <= 0 && (token.is(TokenKind::Semicolon) || token.is(TokenKind::RightBrace)))) {
      return false;
    }
  }
}

}  // namespace shaderd::syntax
