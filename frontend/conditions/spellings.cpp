#include "frontend/conditions/spellings.h"

#include <algorithm>
#include <span>
#include <utility>

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"

namespace shaderd::conditions {
namespace {

class SpellingFinder {
 public:
  SpellingFinder(std::string_view text, std::string_view name) : text_(text), name_(name) {
    text.remove_prefix(lengthOfByteOrderMark(text));
    lexer_ = Lexer(names_, text, static_cast<std::uint32_t>(text_.size() - text.size()), true);
    lexer_.setSkimming(true);
  }

  std::vector<Spelling> run() && {
    for (Token token = lexer_.next(); !token.is(TokenKind::EndOfFile); token = lexer_.next()) {
      if (token.is(TokenKind::Hash) && token.startsLine()) {
        readDirective();
      } else {
        readCode(token, Role::Code, code_);
      }
    }
    return std::move(found_);
  }

 private:
  using Role = Spelling::Role;

  /// What has led up to a token.
  struct CheckerContext {
    Token previous{.kind = TokenKind::Semicolon};
    Token beforePrevious;
    bool isInLayout = false;
    bool isInChoice = false;
  };

  std::string_view textOf(const Token& token) const { return text_.substr(token.range.begin, token.range.length()); }
  bool isName(const Token& token) const { return token.is(TokenKind::Identifier) && textOf(token) == name_; }
  bool isQuotedName(const Token& token) const {
    return token.is(TokenKind::String) && token.range.length() == name_.size() + 2 &&
           textOf(token).substr(1, name_.size()) == name_;
  }

  static bool isAtKeyword(const CheckerContext& context) {
    const Token& previous = context.previous;
    const Flags<TokenKind, std::uint64_t> beforeAttribute{TokenKind::Semicolon, TokenKind::LeftBrace,
                                                          TokenKind::RightBrace, TokenKind::LeftBracket,
                                                          TokenKind::RightBracket};
    return (context.isInLayout && (previous.is(TokenKind::LeftParen) || previous.is(TokenKind::Comma))) ||
           (previous.is(TokenKind::Colon) && !context.isInChoice) ||
           (previous.is(TokenKind::LeftBracket) && beforeAttribute.has(context.beforePrevious.kind));
  }

  void readCode(const Token& token, Role role, CheckerContext& context) {
    if (isName(token)) {
      found_.push_back({token.range, role, context.previous.is(TokenKind::Dot),
                        context.previous.is(TokenKind::HashHash), isAtKeyword(context)});
    } else if (token.is(TokenKind::HashHash) && isName(context.previous)) {
      found_.back().isPasted = true;
    } else if (isQuotedName(token) && lowerCase(textOf(context.beforePrevious)) == "patchconstantfunc") {
      found_.push_back({{token.range.begin + 1, token.range.end - 1}, Role::FunctionName});
    }
    context.isInLayout = textOf(token) == "layout" || (context.isInLayout && !token.is(TokenKind::RightParen));
    context.isInChoice = token.is(TokenKind::Question) || textOf(token) == "case" ||
                         (context.isInChoice && !token.is(TokenKind::Semicolon));
    context.beforePrevious = std::exchange(context.previous, token);
  }

  void readDirective() {
    lexer_.enterDirective();
    const std::string_view directive = textOf(lexer_.next());
    std::vector<Token> words;
    for (Token token = lexer_.next(); !token.is(TokenKind::EndOfLine); token = lexer_.next()) {
      words.push_back(token);
    }
    lexer_.leaveDirective();
    if (words.empty()) {
      return;
    }
    if (directive == "define") {
      readDefinition(words);
    } else if (directive == "pragma") {
      addAll(std::span(words).subspan(1), Role::FunctionName);
    } else if (directive.starts_with("if") || directive == "elif" || directive == "undef" || directive == "line" ||
               (directive == "include" && words.front().is(TokenKind::Identifier))) {
      addAll(words, Role::Test);
    }
  }

  void addAll(std::span<const Token> words, Role role) {
    for (const Token& word : words) {
      if (isName(word)) {
        found_.push_back({word.range, role});
      }
    }
  }

  void readDefinition(std::span<const Token> words) {
    addAll(words.first(1), Role::Definition);
    std::vector<std::string> parameters;
    std::size_t index = 1;
    if (words.size() > 1 && words[1].is(TokenKind::LeftParen) && !words[1].flags.has(TokenFlag::FollowsSpace)) {
      for (; index < words.size() && !words[index].is(TokenKind::RightParen); ++index) {
        if (words[index].is(TokenKind::Identifier)) {
          parameters.emplace_back(textOf(words[index]));
        }
      }
    }
    if (std::ranges::count(parameters, name_) > 0) {
      return;
    }
    const std::size_t first = found_.size();
    CheckerContext context;
    for (const Token& word : words.subspan(index)) {
      readCode(word, Role::MacroBody, context);
    }
    for (Spelling& spelling : std::span(found_).subspan(first)) {
      spelling.parameters = parameters;
    }
  }

  std::string_view text_;
  std::string_view name_;
  /// A skimming lexer leaves it empty.
  NameTable names_;
  Lexer lexer_;
  CheckerContext code_;
  std::vector<Spelling> found_;
};

}  // namespace

std::vector<Spelling> findSpellings(const SourceText& text, std::string_view name) {
  const std::string_view all = text.all();
  return countWord(all, name) > 0 ? SpellingFinder(all, name).run() : std::vector<Spelling>();
}

std::size_t countWord(std::string_view text, std::string_view word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    count += (at == 0 || !isWordCharacter(text[at - 1])) && (end == text.size() || !isWordCharacter(text[end])) ? 1 : 0;
  }
  return count;
}

}  // namespace shaderd::conditions
