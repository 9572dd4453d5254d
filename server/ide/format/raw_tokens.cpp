#include "server/ide/format/raw_tokens.h"

#include <algorithm>

#include "frontend/conditions/skipped_text.h"
#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"

namespace shaderd::server {
namespace {

/// Where a comment that starts at `begin` ends, given that it does so by `limit`.
std::size_t endOfComment(std::string_view text, std::size_t begin, std::size_t limit) {
  if (text.substr(begin, 2) == "/*") {
    const std::size_t closer = text.find("*/", begin + 2);
    return closer < limit ? closer + 2 : limit;
  }
  std::size_t end = begin;
  while ((end = std::min(text.find_first_of("\r\n", end), limit)) < limit && text[end - 1] == '\\') {
    end += text.substr(end, 2) == "\r\n" ? 2 : 1;
  }
  return end;
}

void addComments(std::string_view text, std::size_t begin, std::size_t end, std::vector<RawToken>& tokens) {
  while ((begin = text.substr(0, end).find('/', begin)) < end) {
    const std::size_t stop = endOfComment(text, begin, end);
    tokens.push_back({.role = RawToken::Role::Comment,
                      .begin = static_cast<std::uint32_t>(begin),
                      .end = static_cast<std::uint32_t>(stop),
                      .text = text.substr(begin, stop - begin)});
    begin = stop;
  }
}

RawToken readDirective(Lexer& lexer, std::string_view text, const Token& hash) {
  lexer.enterDirective();
  Token token = lexer.next();
  const std::string_view name = text.substr(token.range.begin, token.range.length());
  while (!token.is(TokenKind::EndOfLine)) {
    token = lexer.next();
  }
  lexer.leaveDirective();
  return {.role = RawToken::Role::Directive, .begin = hash.range.begin, .end = token.range.begin, .text = name};
}

}  // namespace

std::vector<RawToken> readRawTokens(const Program& program, const SourceFile& file) {
  return readRawTokens(file, conditions::findSkippedText(program, file));
}

std::vector<RawToken> readRawTokens(const SourceFile& file, std::span<const SourceRange> skipped) {
  const std::string_view text = file.text.all();
  const std::uint32_t start = lengthOfByteOrderMark(text);
  NameTable unused;
  Lexer lexer(unused, text.substr(start), start, true);
  lexer.setSkimming(true);
  std::vector<RawToken> tokens;
  for (std::uint32_t end = start;; end = tokens.back().end) {
    const Token token = lexer.next();
    addComments(text, end, token.range.begin, tokens);
    if (token.is(TokenKind::EndOfFile)) {
      break;
    }
    if (token.is(TokenKind::Hash) && token.startsLine()) {
      tokens.push_back(readDirective(lexer, text, token));
    } else {
      tokens.push_back({.kind = token.kind,
                        .begin = token.range.begin,
                        .end = token.range.end,
                        .text = text.substr(token.range.begin, token.range.length())});
    }
  }
  for (RawToken& token : tokens) {
    token.isInactive = conditions::holds(skipped, token.begin);
  }
  return tokens;
}

}  // namespace shaderd::server
