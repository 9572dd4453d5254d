// The parser's view of the tokens, and the one place where it recovers from errors.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/environment/item_builder.h"
#include "frontend/support/limits.h"
#include "frontend/support/name_memo.h"
#include "frontend/syntax/keywords.h"
#include "frontend/syntax/tree.h"

namespace shaderd::syntax {

/// Where tokens come from, and the two questions that the grammar cannot settle alone.
class ParserHost {
 public:
  virtual ~ParserHost() = default;

  /// Appends at least one, and none beyond a `;` or a brace.
  virtual void appendTokens(std::vector<Token>& tokens) = 0;
  virtual WordKind classifyWord(Name word) = 0;
  virtual NameKind classifyName(std::span<const Name> path) = 0;
};

/// Pulls tokens only when one of them is looked at, so that an item can end with its last token.
class TokenStream {
 public:
  TokenStream(ItemBuilder& builder, ParserHost& host)
      : builder_(builder), host_(host), language_(builder.program().options.language) {}

  void beginItem();
  /// Whether tokens were pulled that no declaration has used yet.
  bool hasLookahead() const { return position_ < tokens_.size(); }

 protected:
  // Reading.

  Token peek(std::size_t ahead = 0) { return lookAt(ahead); }
  bool at(TokenKind kind, std::size_t ahead = 0) { return lookAt(ahead).is(kind); }
  Keyword keywordAt(std::size_t ahead = 0) {
    const Token& token = lookAt(ahead);
    return token.is(TokenKind::Identifier) ? keywordOf(token.text) : Keyword::None;
  }
  /// An identifier that is not a reserved keyword.
  bool isNameAt(std::size_t ahead = 0) { return at(TokenKind::Identifier, ahead) && !isReserved(keywordAt(ahead)); }
  bool isWordAt(std::string_view word, std::size_t ahead = 0) { return names()[peek(ahead).text] == word; }
  /// Never moves past the end of the file.
  Token take() { return advance(); }
  Identifier takeIdentifier() {
    const Token& token = advance();
    return {token.text, token.range};
  }
  /// Takes tokens that were already looked at.
  void skip(std::size_t count) { position_ += count; }
  bool accept(TokenKind kind) {
    const bool isThere = at(kind);
    if (isThere) {
      take();
    }
    return isThere;
  }
  bool accept(Keyword keyword) { return keywordAt() == keyword && accept(TokenKind::Identifier); }
  /// The distance to the token after the group that the bracket `ahead` opens, or to where that group breaks off.
  std::size_t distanceAfterGroup(std::size_t ahead);
  /// Makes two tokens of a `>>`, `>=` or `>>=` whose first character ends template arguments.
  void splitGreater();

  std::size_t position() const { return position_; }
  /// From the token at `start` to the last one taken.
  SourceRange rangeFrom(std::size_t start) {
    return start < position_ ? join(tokens_[start].range, tokens_[position_ - 1].range) : emptyRange();
  }
  NameTable& names() const { return builder_.program().names; }
  bool isHlsl() const { return language_ == Language::Hlsl; }
  ItemBuilder& builder() const { return builder_; }
  ParserHost& host() const { return host_; }

  // Errors. After one, no other is reported until the next statement or declaration starts.

  /// Takes the token, or reports that it is missing and goes on as if it were there.
  bool expect(TokenKind kind);
  /// The same for a closing bracket; if it comes later on the line, skips to it.
  void expectCloser(TokenKind closer);
  /// The same for a `;`; skips the rest of the line unless that could be the next statement.
  void expectSemicolon();
  Identifier expectName(std::string_view what);
  void reportExpected(std::string_view what);
  /// For the next token, which parses all the same.
  void warnThatDxcRefuses(std::string_view what);
  void reportUnexpected() { reportStray(peek().range, describeNext()); }
  void reportStray(SourceRange range, std::string_view what);
  void startConstruct() { isRecovering_ = false; }
  /// Counts suppressed ones too, and faults in the tokens themselves.
  std::size_t errorCount() const { return errorCount_; }
  /// Skips at least one token, and up to where a statement or declaration may start.
  void skipConstruct();
  /// Reports that `what` is not supported, and skips the rest of it.
  void skipUnsupported(std::string_view what);

  /// Charges one level of recursion until the end of the C++ scope.
  class Nesting {
   public:
    enum Cost : std::uint8_t { ChainLink = 1, Bracket = 16 };

    Nesting(TokenStream& stream, Cost cost) : stream_(stream), cost_(cost) {
      stream_.depth_ += cost;
      if (stream_.depth_ > limits::kNesting * Bracket) {
        stream_.abandonForLimit("the nesting of this code", limits::kNesting);
      }
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { stream_.depth_ -= cost_; }

   private:
    TokenStream& stream_;
    Cost cost_;
  };

  // Attempts at a top-level declaration. One that is abandoned sees only the end of the file from then on.

  void abandonForOpenBrace();
  void abandonForLimit(std::string_view subject, std::size_t limit);
  /// Runs `parse` until it gets through, putting in a missing `}` each time it does not. Returns false if it gave up,
  /// and skipped the declaration.
  template <typename Parse>
  bool parseWithRepairs(const Parse& parse) {
    const std::size_t start = position_;
    do {
      beginAttempt(start);
      parse();
    } while (outcome_ == Outcome::OpenBrace && insertMissingBrace(start));
    return finishAttempts(start);
  }
  std::span<const Token> tokensFrom(std::size_t start) const { return {tokens_.data() + start, position_ - start}; }

 private:
  enum class Outcome : std::uint8_t { Parsed, OpenBrace, Limit };

  static constexpr Flags<TokenFlag, std::uint8_t> kFaultFlags = {TokenFlag::FollowsError, TokenFlag::Malformed};

  /// Valid until the next look at a token.
  const Token& lookAt(std::size_t ahead) {
    return position_ + ahead < visibleEnd_ ? tokens_[position_ + ahead] : pull(ahead);
  }
  const Token& advance() {
    const Token& token = lookAt(0);
    position_ += token.is(TokenKind::EndOfFile) ? 0 : 1;
    if (token.flags.hasAny(kFaultFlags)) {
      ++errorCount_;
    }
    return token;
  }
  [[gnu::noinline]] const Token& pull(std::size_t ahead);
  Keyword keywordOf(Name word) {
    return keywords_.get(word, [this, word] { return findKeyword(names()[word], language_); });
  }
  /// Just after the last token taken.
  SourceRange emptyRange();
  template <typename... Arguments>
  void report(const DiagnosticKind& kind, SourceRange range, const Arguments&... arguments);
  std::string describeNext();
  void beginAttempt(std::size_t start);
  bool insertMissingBrace(std::size_t start);
  bool finishAttempts(std::size_t start);

  ItemBuilder& builder_;
  ParserHost& host_;
  Language language_;
  NameMemo<Keyword> keywords_;

  /// All that were pulled for this item.
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  /// `tokens_.size()`, or zero once the attempt is abandoned.
  std::size_t visibleEnd_ = 0;
  Token endOfAttempt_;
  std::size_t depth_ = 0;
  Outcome outcome_ = Outcome::Parsed;
  std::size_t repairCount_ = 0;

  /// Held back until an attempt gets through.
  std::vector<Message> errors_;
  std::size_t errorCount_ = 0;
  std::size_t lastErrorPosition_ = SIZE_MAX;
  bool isRecovering_ = false;
};

}  // namespace shaderd::syntax
