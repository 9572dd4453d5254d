#include "server/project/hosts/strings/program_tokens.h"

#include <algorithm>
#include <utility>

#include "frontend/lex/characters.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr int kDeepestTemplate = 32;

/// For `glsl`, `/* glsl */`, `# language=GLSL` and their like.
std::optional<Language> languageOfTag(std::string_view tag) {
  constexpr std::size_t kLongestTag = 32;
  std::string word = tag.size() <= kLongestTag ? lowerCase(tag) : "";
  std::erase_if(word, [](char character) { return !isLetter(character); });
  if (isAmong(word, "glsl languageglsl glslify vert frag")) {
    return Language::Glsl;
  }
  return isAmong(word, "hlsl languagehlsl") ? std::optional(Language::Hlsl) : std::nullopt;
}

class ProgramLexer {
 public:
  ProgramLexer(std::string_view text, ProgramLanguage language, ProgramTokens& program)
      : text_(text), language_(language), program_(program) {}

  void run(std::size_t begin) {
    at_ = begin;
    readCode(program_.tokens, 0);
    program_.tokens.emplace_back();
    program_.tokens.insert(program_.tokens.end(), nested_.begin(), nested_.end());
  }

 private:
  using Kind = ProgramToken::Kind;

  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool isNext(std::string_view expected) const { return text_.substr(at_).starts_with(expected); }
  std::uint32_t offset() const { return static_cast<std::uint32_t>(at_); }
  void advance(std::size_t count) { at_ = std::min(at_ + count, text_.size()); }
  void skipTo(std::size_t found) { at_ = std::min(found, text_.size()); }
  static bool isLineEnd(char character) { return character == '\n' || character == '\r'; }

  /// Inside an interpolation, it stops after the `}` that ends it.
  void readCode(std::vector<ProgramToken>& tokens, int depth) {
    std::optional<Language> tag;
    bool startsLine = true;
    for (int braces = 0; at_ < text_.size();) {
      const std::size_t begin = at_;
      const char first = peek();
      if (first == ' ' || first == '\t' || isLineEnd(first)) {
        startsLine |= isLineEnd(first);
        advance(1);
      } else if (skipComment()) {
        tag = languageOfTag(text_.substr(begin, at_ - begin));
      } else if (first == '}' && depth > 0 && braces == 0) {
        advance(1);
        return;
      } else {
        braces += first == '{' ? 1 : (first == '}' ? -1 : 0);
        ProgramToken token = readToken(tokens.empty() ? ProgramToken() : tokens.back(), tag, depth);
        token.text = text_.substr(begin, at_ - begin);
        token.startsLine = std::exchange(startsLine, false);
        // A comment that names the language may stand before the name that the string is given.
        tag = token.kind == Kind::String || isAmong(token.text, "; , ( {") ? std::nullopt : tag;
        tokens.push_back(token);
      }
    }
  }

  bool skipComment() {
    if (language_ == ProgramLanguage::Python ? peek() == '#' : isNext("//")) {
      skipTo(text_.find_first_of("\r\n", at_));
      return true;
    }
    if (language_ != ProgramLanguage::Python && isNext("/*")) {
      skipTo(text_.find("*/", at_ + 2));
      advance(2);
      return true;
    }
    return false;
  }

  ProgramToken readToken(const ProgramToken& previous, std::optional<Language> tag, int depth) {
    const std::size_t begin = at_;
    const bool isNumber = isDigit(peek());
    while (isWordCharacter(peek()) || peek() == '$' || (isNumber && (peek() == '.' || peek() == '\''))) {
      advance(1);
    }
    const std::string_view word = text_.substr(begin, at_ - begin);
    std::optional<StringLiteral> literal;
    if (peek() == '`' && language_ == ProgramLanguage::JavaScript && (word.empty() || languageOfTag(word))) {
      literal = readTemplate(depth);
      literal->language = languageOfTag(word);
    } else if ((peek() == '"' || peek() == '\'') && isStringPrefix(word)) {
      literal = language_ == ProgramLanguage::C && word.ends_with('R') ? readRawString() : readQuoted(lowerCase(word));
    } else if (!word.empty()) {
      return {Kind::Word};
    } else {
      const bool isOperand = previous.kind == Kind::String || isAmong(previous.text, ") ] } <") ||
                             (previous.kind == Kind::Word && !isAmong(previous.text, "return typeof case"));
      peek() == '/' && language_ == ProgramLanguage::JavaScript && !isOperand ? skipRegularExpression() : advance(1);
      return {Kind::Symbol};
    }
    literal->language = literal->language ? literal->language : tag;
    program_.literals.push_back(std::move(*literal));
    return {.kind = Kind::String, .literal = static_cast<std::uint32_t>(program_.literals.size() - 1)};
  }

  bool isStringPrefix(std::string_view word) const {
    if (word.empty() || language_ == ProgramLanguage::JavaScript) {
      return word.empty();
    }
    return language_ == ProgramLanguage::C ? isAmong(word, "R u8 u8R L LR")
                                           : isAmong(lowerCase(word), "r b f u rb br rf fr");
  }

  void skipRegularExpression() {
    advance(1);
    for (bool isInClass = false; at_ < text_.size() && !isLineEnd(peek());) {
      const char character = peek();
      advance(character == '\\' ? 2 : 1);
      if (character == '/' && !isInClass) {
        return;
      }
      isInClass = character == '[' || (isInClass && character != ']');
    }
  }

  StringLiteral readTemplate(int depth) {
    advance(1);
    StringLiteral literal{.content = {offset()}, .quoting = Quoting::Template};
    while (at_ < text_.size() && peek() != '`') {
      if (isNext("${") && depth < kDeepestTemplate) {
        const std::uint32_t begin = offset();
        advance(2);
        std::vector<ProgramToken> inner;
        readCode(inner, depth + 1);
        nested_.insert(nested_.end(), inner.begin(), inner.end());
        nested_.emplace_back();
        literal.interpolations.push_back({begin, offset()});
      } else {
        advance(peek() == '\\' ? 2 : 1);
      }
    }
    literal.content.end = offset();
    advance(1);
    return literal;
  }

  /// An ordinary string ends with its line at the latest, which keeps an apostrophe in JSX's text harmless.
  StringLiteral readQuoted(std::string_view prefix) {
    const bool isPython = language_ == ProgramLanguage::Python;
    const bool isTriple = isPython && peek(1) == peek() && peek(2) == peek();
    const std::string_view quote = text_.substr(at_, isTriple ? 3 : 1);
    advance(quote.size());
    StringLiteral literal{.content = {offset()},
                          .quoting = isTriple ? Quoting::TripleQuoted : Quoting::OneLine,
                          .hasEscapes = !isPython || prefix.find('r') == std::string_view::npos,
                          .doublesBraces = isPython && prefix.find('f') != std::string_view::npos};
    const auto isAtEnd = [&] {
      return at_ == text_.size() || (peek() == quote[0] && isNext(quote)) || (!isTriple && isLineEnd(peek()));
    };
    while (!isAtEnd()) {
      if (literal.doublesBraces && peek() == '{' && peek(1) != '{') {
        const std::uint32_t begin = offset();
        int braces = 0;
        do {
          braces += peek() == '{' ? 1 : (peek() == '}' ? -1 : 0);
          advance(1);
        } while (braces > 0 && !isAtEnd());
        literal.interpolations.push_back({begin, offset()});
      } else if (peek() == '\\') {
        advance(isNext("\\\r\n") ? 3 : 2);
      } else {
        advance(literal.doublesBraces && peek() == '{' ? 2 : 1);
      }
    }
    literal.content.end = offset();
    advance(isNext(quote) ? quote.size() : 0);
    return literal;
  }

  StringLiteral readRawString() {
    constexpr std::size_t kLongestDelimiter = 16;
    const std::string_view head = text_.substr(at_ + 1, kLongestDelimiter + 1);
    if (head.find('(') == std::string_view::npos) {
      return readQuoted("");
    }
    const std::string_view delimiter = head.substr(0, head.find('('));
    advance(delimiter.size() + 2);
    StringLiteral literal{
        .content = {offset()}, .quoting = Quoting::Raw, .hasEscapes = false, .language = languageOfTag(delimiter)};
    skipTo(text_.find(")" + std::string(delimiter) + "\"", at_));
    literal.content.end = offset();
    advance(delimiter.size() + 2);
    return literal;
  }

  std::string_view text_;
  ProgramLanguage language_;
  ProgramTokens& program_;
  std::vector<ProgramToken> nested_;
  std::size_t at_ = 0;
};

}  // namespace

const ProgramToken& ProgramTokens::operator[](std::size_t index) const {
  static const ProgramToken kEnd;
  return index < tokens.size() ? tokens[index] : kEnd;
}

void tokenizeProgram(std::string_view text, SourceRange range, ProgramLanguage language, ProgramTokens& program) {
  ProgramLexer(text.substr(0, range.end), language, program).run(range.begin);
}

}  // namespace shaderd::server
