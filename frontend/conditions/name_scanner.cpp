#include "frontend/conditions/name_scanner.h"

#include <algorithm>
#include <array>

namespace shaderd::conditions {
namespace {

/// A name after one of these is used, not declared.
constexpr auto kWordsBeforeValues = std::to_array<std::string_view>({"return", "else", "case", "do"});
/// These words are never the name that is declared.
constexpr auto kWordsBeforeBrackets =
    std::to_array<std::string_view>({"if", "for", "while", "switch", "return", "layout", "register", "in", "out"});

bool mayFollowDeclaredName(TokenKind kind) {
  return Flags<TokenKind, std::uint64_t>{TokenKind::LeftParen, TokenKind::RightParen, TokenKind::LeftBracket,
                                         TokenKind::LeftBrace, TokenKind::Semicolon,  TokenKind::Comma,
                                         TokenKind::Colon,     TokenKind::Equal,      TokenKind::EndOfLine}
      .has(kind);
}

}  // namespace

void NameScanner::add(TokenKind kind, std::string_view text, SourceRange range, TokenKind following,
                      Skeleton::Step& step) {
  if (position.function != 0) {
    functions_[position.function - 1].end = range.end;
  }
  if (kind == TokenKind::Identifier) {
    addName(text, range, following, step);
  } else {
    addPunctuation(kind);
  }
}

void NameScanner::addName(std::string_view text, SourceRange range, TokenKind following, Skeleton::Step& step) {
  const NameKey name = fingerprintOfText(text);
  const bool isDeclared = (position.mayEndType || position.followsListComma) && mayFollowDeclaredName(following) &&
                          std::ranges::count(kWordsBeforeBrackets, text) == 0;
  position.followsListComma = false;
  position.mayEndType = !isDeclared && std::ranges::count(kWordsBeforeValues, text) == 0;
  if (!isDeclared) {
    position.type = name;
    step.uses.push_back({name, position.function});
    return;
  }
  const bool isParameter = position.function != 0 && position.braces == position.bracesAtFunction;
  if (isParameter) {
    const SourceRange function = functions_[position.function - 1];
    const auto isFunction = [&](const DeclaredName& it) { return it.range.begin == function.begin; };
    const auto found = std::find_if(step.declarations.rbegin(), step.declarations.rend(), isFunction);
    if (found != step.declarations.rend()) {
      found->head.push_back(position.type);
    }
  }
  step.declarations.push_back({{name, position.function}, range, {position.type}, position.braces});
  const bool isFunction = following == TokenKind::LeftParen && position.function == 0;
  position.listDepth = isFunction || isParameter ? -1 : position.parentheses;
  if (isFunction) {
    functions_.push_back(range);
    position.function = static_cast<std::uint32_t>(functions_.size());
    position.bracesAtFunction = position.braces;
  }
}

void NameScanner::addPunctuation(TokenKind kind) {
  // Inside parentheses a `>` is a comparison, unless they hold parameters.
  const bool isInBody = position.function != 0 && position.braces > position.bracesAtFunction;
  position.mayEndType =
      kind == TokenKind::Greater && (!isInBody || (position.parentheses == 0 && position.listDepth < 0));
  position.followsListComma = kind == TokenKind::Comma && position.listDepth == position.parentheses;
  if (kind == TokenKind::LeftParen || kind == TokenKind::RightParen) {
    position.parentheses = std::max(0, position.parentheses + (kind == TokenKind::LeftParen ? 1 : -1));
  } else if (kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace) {
    position.braces = std::max(0, position.braces + (kind == TokenKind::LeftBrace ? 1 : -1));
    position.parentheses = 0;
  }
  const bool ends = kind == TokenKind::Semicolon || kind == TokenKind::RightBrace;
  if (ends || kind == TokenKind::LeftBrace || position.parentheses < position.listDepth) {
    position.listDepth = -1;
  }
  if (ends && position.braces <= position.bracesAtFunction) {
    position.function = 0;
  }
  // What follows the `}` of a struct or a block is a variable of it.
  position.mayEndType = position.mayEndType || (kind == TokenKind::RightBrace && !isInBody);
}

}  // namespace shaderd::conditions
