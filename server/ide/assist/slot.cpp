#include "server/ide/assist/slot.h"

#include <algorithm>

#include "frontend/support/words.h"
#include "server/ide/assist/scope.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

bool hasWord(std::span<const WrittenToken> tokens, std::string_view words) {
  return std::ranges::any_of(tokens, [words](const WrittenToken& token) { return isAmong(token.text, words); });
}

/// Whether an `=` outside brackets comes after the last comma or opening bracket.
bool isInInitializer(const CursorContext& place) {
  const std::span<const WrittenToken> statement = place.statement();
  int depth = 0;
  for (auto token = statement.rbegin(); token != statement.rend() && depth >= 0; ++token) {
    if (token->is(TokenKind::RightParen) || token->is(TokenKind::RightBracket)) {
      ++depth;
    } else if (token->is(TokenKind::LeftParen) || token->is(TokenKind::LeftBracket)) {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && token->is(TokenKind::Equal)) {
      return true;
    }
  }
  return false;
}

/// Any other `[` follows a name or a value.
bool startsAttribute(const CursorContext& place) {
  if (!place.isHlsl() || !place.opener().is(TokenKind::LeftBracket)) {
    return false;
  }
  if (place.opener(1).is(TokenKind::RightBracket)) {
    return place.statement().front().is(TokenKind::LeftBracket);
  }
  const WrittenToken before = place.opener(1);
  return before.is(TokenKind::EndOfFile) || isAmong(before.text, "; { } ( , [ else");
}

bool followsType(const CursorContext& place) {
  const WrittenToken previous = place.previous();
  if (!previous.is(TokenKind::Identifier) || place.previous(2).is(TokenKind::Dot)) {
    return false;
  }
  if (Vocabulary::of(place.program).precedesNewName(place.program, previous.text)) {
    return true;
  }
  return std::ranges::any_of(visibleDeclarations(place), [&](const Decl* declaration) {
    return declaration->isType() && place.program.names[declaration->name] == previous.text;
  });
}

Slot slotInFunction(const CursorContext& place) {
  const WrittenToken previous = place.previous();
  const bool isInFor = place.opener(1).text == "for";
  const bool isInBrackets = !place.opener().is(TokenKind::LeftBrace);
  if (isInBrackets) {
    return isInFor && previous.is(TokenKind::LeftParen) ? Slot::Statement : Slot::Expression;
  }
  const bool followsLabel = previous.is(TokenKind::Colon) && !hasWord(place.statement(), "?");
  return followsLabel || isAmong(previous.text, "; { } ) ] else do const") ? Slot::Statement : Slot::Expression;
}

Slot slotOutsideFunctions(const CursorContext& place) {
  const WrittenToken opener = place.opener();
  if (isInInitializer(place) || opener.is(TokenKind::LeftBracket) || place.opener(1).is(TokenKind::Equal)) {
    return Slot::Expression;
  }
  if (place.isHlsl() && place.previous().is(TokenKind::Colon) && !hasWord(place.statement(), "struct class enum")) {
    return Slot::Semantic;
  }
  if (opener.is(TokenKind::LeftParen)) {
    const bool isInAttribute = place.opener(2).is(TokenKind::LeftBracket) || place.opener(2).is(TokenKind::ColonColon);
    return isInAttribute ? Slot::Expression : Slot::Parameter;
  }
  const bool isInNamespace = place.scope && place.program[place.scope].kind == DeclKind::Namespace;
  return opener.is(TokenKind::LeftBrace) && !isInNamespace ? Slot::Field : Slot::Global;
}

}  // namespace

Slot classifySlot(const CursorContext& place) {
  const WrittenToken previous = place.previous();
  if (place.isInComment) {
    return Slot::Nothing;
  }
  if (!place.directive.empty()) {
    return Slot::Directive;
  }
  if (place.isInString || (previous.is(TokenKind::Number) && previous.range.end >= place.offset)) {
    return Slot::Nothing;
  }
  if (previous.is(TokenKind::Dot)) {
    return Slot::Member;
  }
  const bool startsElement = isAmong(previous.text, "( [ , ::");
  if (startsElement && !place.isHlsl() && place.opener(1).text == "layout") {
    return Slot::LayoutQualifier;
  }
  if (startsElement && startsAttribute(place)) {
    return Slot::Attribute;
  }
  if (previous.is(TokenKind::ColonColon)) {
    return Slot::Qualified;
  }
  if (followsType(place)) {
    return Slot::Nothing;
  }
  return place.body != nullptr ? slotInFunction(place) : slotOutsideFunctions(place);
}

}  // namespace shaderd::server
