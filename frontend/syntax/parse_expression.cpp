// Expressions, by precedence climbing.
#include <algorithm>
#include <string>

#include "frontend/lex/escapes.h"
#include "frontend/support/limits.h"
#include "frontend/support/scoped_value.h"
#include "frontend/syntax/operators.h"
#include "frontend/syntax/parser.h"

namespace shaderd::syntax {
namespace {

bool startsPostfix(TokenKind kind) {
  using enum TokenKind;
  return kind == LeftParen || kind == LeftBracket || kind == Dot || kind == PlusPlus || kind == MinusMinus;
}

}  // namespace

ExprId Parser::addExpression(const Expr& expression, std::size_t start) {
  std::uint16_t deepest = 0;
  const auto consider = [&](ExprId child) { deepest = child ? std::max(deepest, (*tree_)[child].depth) : deepest; };
  consider(expression.first);
  consider(expression.second);
  consider(expression.third);
  std::ranges::for_each((*tree_)[expression.arguments], consider);
  if (deepest >= limits::kExpressionDepth) {
    abandonForLimit("the length of this expression", limits::kExpressionDepth);
  }
  const SourceRange range = rangeFrom(start);
  const auto id = store<ExprId>(expression);
  Expr& stored = tree_->all<Expr>().back();
  stored.depth = deepest + 1;
  stored.range = range;
  return id;
}

inline ExprId Parser::addLeaf(ExprKind kind, Identifier token) {
  const ExprId id(tree_->all<Expr>().size());
  Expr& leaf = tree_->all<Expr>().emplace_back();
  leaf.kind = kind;
  leaf.depth = 1;
  leaf.range = token.range;
  if (kind == ExprKind::Name) {
    leaf.path.segments = {static_cast<std::uint32_t>(tree_->all<Segment>().size()), 1};
    leaf.path.range = token.range;
    tree_->all<Segment>().emplace_back().identifier = token;
  } else {
    leaf.token = token;
  }
  return id;
}

ExprId Parser::parseExpression() {
  const std::size_t start = position();
  ExprId left = parseAssignment();
  while (at(TokenKind::Comma)) {
    const Identifier comma = takeIdentifier();
    left = addExpression({.kind = ExprKind::Comma, .token = comma, .first = left, .second = parseAssignment()}, start);
  }
  return left;
}

ExprId Parser::parseAssignment() {
  const std::size_t start = position();
  const ExprId target = parseConditional();
  const Operator operation = compoundOperatorOf(peek().kind);
  if (operation == Operator::None && !at(TokenKind::Equal)) {
    return target;
  }
  const Nesting nesting(*this, Nesting::ChainLink);
  const Identifier sign = takeIdentifier();
  const ExprId value = parseAssignment();
  return addExpression(
      {.kind = ExprKind::Assign, .operation = operation, .token = sign, .first = target, .second = value}, start);
}

ExprId Parser::parseConditional() {
  const std::size_t start = position();
  const ExprId condition = parseBinary(1);
  return at(TokenKind::Question) ? parseBranches(condition, start) : condition;
}

ExprId Parser::parseBranches(ExprId condition, std::size_t start) {
  const Nesting nesting(*this, Nesting::ChainLink);
  Expr conditional{.kind = ExprKind::Conditional, .token = takeIdentifier(), .first = condition};
  conditional.second = parseExpression();
  expect(TokenKind::Colon);
  conditional.third = isInAngles_ ? parseConditional() : parseAssignment();
  return addExpression(conditional, start);
}

ExprId Parser::parseBinary(int lowestPrecedence) {
  const std::size_t start = position();
  ExprId left = parseUnary();
  while (true) {
    const Token token = peek();
    const BinaryOperator found = binaryOperatorOf(token.kind);
    const bool closesAngles = isInAngles_ && (token.is(TokenKind::Greater) || token.is(TokenKind::GreaterGreater));
    if (found.precedence < lowestPrecedence || closesAngles) {
      return left;
    }
    Expr binary{.kind = ExprKind::Binary, .operation = found.operation, .token = takeIdentifier(), .first = left};
    binary.second = parseBinary(found.precedence + 1);
    left = addExpression(binary, start);
  }
}

ExprId Parser::parseUnary() {
  const std::size_t start = position();
  ExprId operand;
  if (at(TokenKind::Number)) {
    operand = addLeaf(ExprKind::Number, takeIdentifier());
  } else if (isAtSimplePath() && !at(TokenKind::LeftBracket, 1) && !at(TokenKind::Identifier, 1)) {
    operand = addLeaf(ExprKind::Name, takeIdentifier());
  } else {
    return parseOtherUnary();
  }
  return startsPostfix(peek().kind) ? parsePostfix(operand, start) : operand;
}

ExprId Parser::parseOtherUnary() {
  const std::size_t start = position();
  if (const Operator operation = prefixOperatorOf(peek().kind); operation != Operator::None) {
    const Nesting nesting(*this, Nesting::ChainLink);
    const Identifier sign = takeIdentifier();
    return addExpression({.kind = ExprKind::Unary, .operation = operation, .token = sign, .first = parseUnary()},
                         start);
  }
  if (keywordAt() == Keyword::SizeOf) {
    return parseSizeOf();
  }
  if (!at(TokenKind::LeftParen) || !isAtCast()) {
    return parsePostfix(parsePrimary(), start);
  }
  const Nesting nesting(*this, Nesting::Bracket);
  Expr cast{.kind = ExprKind::Cast, .token = takeIdentifier()};
  cast.type = parseType();
  expect(TokenKind::RightParen);
  cast.first = parseUnary();
  return addExpression(cast, start);
}

bool Parser::isAtCast() {
  const Keyword keyword = keywordAt(1);
  if (keyword == Keyword::Struct || keyword == Keyword::Typename || keyword == Keyword::Enum ||
      keyword == Keyword::TypeOf || (isHlsl() && isQualifierAt(1))) {
    return true;
  }
  if (!startsPath(1)) {
    return false;
  }
  // Most parentheses start with a variable and an operator, and need no look-up.
  const Token second = peek(2);
  if (isNameAt(1) && !second.is(TokenKind::Less) &&
      (second.is(TokenKind::Dot) || binaryOperatorOf(second.kind).precedence > 0)) {
    return false;
  }
  const ScannedPath path = scanPath(1);
  std::size_t end = path.end;
  while (at(TokenKind::LeftBracket, end)) {
    end = distanceAfterGroup(end);
  }
  if (path.kind == NameKind::Type || path.kind == NameKind::TypeTemplate) {
    return !at(TokenKind::LeftParen, end);
  }
  // An operand can follow nothing but a cast, so an unknown type gets its own message.
  const Token following = at(TokenKind::RightParen, end) ? peek(end + 1) : Token();
  return isHlsl() && !following.startsLine() &&
         (following.is(TokenKind::Number) || (following.is(TokenKind::Identifier) && isNameAt(end + 1)));
}

ExprId Parser::parseSizeOf() {
  const Nesting nesting(*this, Nesting::Bracket);
  const std::size_t start = position();
  Expr size{.kind = ExprKind::SizeOf, .token = takeIdentifier()};
  if (at(TokenKind::LeftParen) && isAtCast()) {
    take();
    size.first = parseTypeExpression();
    expectCloser(TokenKind::RightParen);
  } else {
    size.first = parseUnary();
  }
  return addExpression(size, start);
}

ExprId Parser::parsePostfix(ExprId operand, std::size_t start) {
  while (startsPostfix(peek().kind)) {
    const Token token = peek();
    Expr postfix{.token = {{}, token.range}, .first = operand};
    if (token.is(TokenKind::LeftParen)) {
      postfix.kind = ExprKind::Call;
      postfix.arguments = parseArguments();
    } else if (token.is(TokenKind::LeftBracket) && !at(TokenKind::LeftBracket, 1)) {
      const Nesting nesting(*this, Nesting::Bracket);
      const ScopedValue inAngles(isInAngles_, false);
      take();
      postfix.kind = ExprKind::Index;
      postfix.second = parseExpression();
      expectCloser(TokenKind::RightBracket);
    } else if (accept(TokenKind::Dot)) {
      // After a dot that ends a line in half-typed code, the next line's first word starts a statement of its own.
      if (peek().startsLine() && isNameAt() && isNameAt(1)) {
        reportExpected("a name");
      } else {
        postfix.path = parsePath(PathUse::Member);
      }
      postfix.kind = ExprKind::Member;
    } else if (token.is(TokenKind::PlusPlus) || token.is(TokenKind::MinusMinus)) {
      postfix.kind = ExprKind::Unary;
      postfix.operation = take().is(TokenKind::PlusPlus) ? Operator::PostIncrement : Operator::PostDecrement;
    } else {
      break;
    }
    operand = addExpression(postfix, start);
  }
  return operand;
}

ExprId Parser::parsePrimary() {
  const std::size_t start = position();
  const Token token = peek();
  const auto leaf = [&](ExprKind kind) { return addLeaf(kind, takeIdentifier()); };
  switch (token.kind) {
    case TokenKind::Character:
      return leaf(ExprKind::Character);
    case TokenKind::String:
      return parseString();
    case TokenKind::LeftParen: {
      const Nesting nesting(*this, Nesting::Bracket);
      const ScopedValue inAngles(isInAngles_, false);
      take();
      const ExprId inner = parseExpression();
      expectCloser(TokenKind::RightParen);
      tree_->all<Expr>()[inner.index()].range = rangeFrom(start);
      return inner;
    }
    case TokenKind::LeftBrace:
      // A brace after anything else more likely opens the block that a half-typed condition belongs to.
      if (start > 0 && !token.startsLine() && tokensFrom(start - 1)[0].is(TokenKind::Equal)) {
        return parseInitializerList();
      }
      break;
    default:
      break;
  }
  switch (keywordAt()) {
    case Keyword::True:
      return leaf(ExprKind::True);
    case Keyword::False:
      return leaf(ExprKind::False);
    case Keyword::This:
      return leaf(ExprKind::This);
    default:
      break;
  }
  if (startsPath() || keywordAt() == Keyword::Operator) {
    return parseNameOrArrayType();
  }
  reportExpected("an expression");
  return addExpression({}, start);
}

ExprId Parser::parseString() {
  const std::size_t start = position();
  std::string text;
  while (at(TokenKind::String)) {
    text += unescapeLiteral(names()[take().text]);
  }
  return addExpression({.kind = ExprKind::String, .token = {names().intern(text), rangeFrom(start)}}, start);
}

ExprId Parser::parseNameOrArrayType() {
  const std::size_t start = position();
  const bool isArrayType = !isHlsl() && (at(TokenKind::LeftBracket, 1) || at(TokenKind::Less, 1)) && isTypeNameAt(0) &&
                           at(TokenKind::LeftBracket, scanPath(0).end);
  const bool isQualified =
      isNameAt(1) && at(TokenKind::LeftParen, 2) && (isHlsl() || isWordAt("unsigned")) && isQualifierAt(0);
  if (isArrayType || isQualified || (keywordAt() == Keyword::Typename && isNameAt(1))) {
    return parseTypeExpression();
  }
  return addExpression({.kind = ExprKind::Name, .path = parsePath(PathUse::Expression)}, start);
}

ExprId Parser::parseTypeExpression() {
  const std::size_t start = position();
  return addExpression({.kind = ExprKind::Type, .type = parseType()}, start);
}

List<ExprId> Parser::parseArguments() {
  const Nesting nesting(*this, Nesting::Bracket);
  const ScopedValue inAngles(isInAngles_, false);
  take();
  ListBuilder<ExprId> arguments(*this);
  if (at(TokenKind::RightParen, 1) && isWordAt("void")) {
    take();
  } else if (!at(TokenKind::RightParen)) {
    do {
      arguments.add(parseAssignment());
    } while (accept(TokenKind::Comma));
  }
  expectCloser(TokenKind::RightParen);
  return arguments.finish();
}

ExprId Parser::parseInitializerList() {
  const Nesting nesting(*this, Nesting::Bracket);
  const std::size_t start = position();
  Expr list{.kind = ExprKind::List, .token = takeIdentifier()};
  ListBuilder<ExprId> elements(*this);
  while (!at(TokenKind::RightBrace)) {
    elements.add(at(TokenKind::LeftBrace) ? parseInitializerList() : parseAssignment());
    if (!accept(TokenKind::Comma)) {
      break;
    }
  }
  if (!expect(TokenKind::RightBrace)) {
    // A list holds no `;`, so a `}` before the next one is this list's own.
    std::size_t ahead = 0;
    while (!at(TokenKind::RightBrace, ahead) && !at(TokenKind::Semicolon, ahead) && !at(TokenKind::EndOfFile, ahead)) {
      ahead = at(TokenKind::LeftBrace, ahead) ? distanceAfterGroup(ahead) : ahead + 1;
    }
    skip(at(TokenKind::RightBrace, ahead) ? ahead + 1 : 0);
  }
  list.arguments = elements.finish();
  return addExpression(list, start);
}

}  // namespace shaderd::syntax
