// Statements.
#include "frontend/syntax/parser.h"

namespace shaderd::syntax {

StmtId Parser::parseStatement() {
  startConstruct();
  const std::size_t start = position();
  ErrorWatch watch(*this);
  Stmt statement{.attributes = parseAttributes()};
  if (at(TokenKind::LeftBrace)) {
    return parseBlock();
  }
  statement.keywordRange = peek().range;

  const Keyword keyword = keywordAt();
  const bool isLabel = keyword == Keyword::Case || (keyword == Keyword::Default && at(TokenKind::Colon, 1));
  if (isLabel || keyword == Keyword::Switch || (keyword >= Keyword::If && keyword <= Keyword::Return)) {
    take();
    parseKeywordStatement(keyword, statement);
  } else {
    parseSimpleStatement(statement);
  }
  statement.range = rangeFrom(start);
  statement.isMalformed = watch.finish();
  return store<StmtId>(statement);
}

StmtId Parser::parseSubstatement() {
  if (at(TokenKind::RightBrace) || at(TokenKind::EndOfFile)) {
    reportExpected("a statement");
    return store<StmtId>(Stmt{.range = rangeFrom(position())});
  }
  const Nesting nesting(*this, Nesting::ChainLink);
  const NameScope scope(*this);
  return parseStatement();
}

StmtId Parser::parseBlock() {
  const Nesting nesting(*this, Nesting::Bracket);
  const NameScope scope(*this);
  const std::size_t start = position();
  Stmt block{.kind = StmtKind::Block, .keywordRange = take().range};
  ListBuilder<StmtId> children(*this);
  while (!at(TokenKind::RightBrace) && !at(TokenKind::EndOfFile)) {
    const std::size_t before = position();
    children.add(parseStatement());
    if (position() == before) {
      skipConstruct();
    }
  }
  if (!accept(TokenKind::RightBrace)) {
    abandonForOpenBrace();
  }
  block.children = children.finish();
  block.range = rangeFrom(start);
  return store<StmtId>(block);
}

bool Parser::isAtDeclaration() {
  switch (keywordAt()) {
    case Keyword::Struct:
    case Keyword::Class:
    case Keyword::Enum:
    case Keyword::Typedef:
    case Keyword::Buffer:
    case Keyword::StaticAssert:
    case Keyword::TypeOf:
      return true;
    case Keyword::Precision:
    case Keyword::Using:
    case Keyword::Typename:
      return at(TokenKind::Identifier, 1);
    default:
      break;
  }
  if (isQualifierAt(0)) {
    // `nonuniformEXT(index)` is a call.
    return !at(TokenKind::LeftParen, 1) || host().classifyWord(peek().text) == WordKind::QualifierWithArguments;
  }
  if (!startsPath()) {
    return false;
  }
  const Token second = peek(1);
  if (second.is(TokenKind::Identifier)) {
    // A word alone on its line is more likely half typed than the type of what starts the next.
    return (!second.startsLine() && isNameAt(1)) || isTypeNameAt(0);
  }
  if (second.is(TokenKind::Semicolon) || second.is(TokenKind::LeftBracket)) {
    std::size_t end = 1;
    while (at(TokenKind::LeftBracket, end)) {
      end = distanceAfterGroup(end);
    }
    return (isNameAt(end) || at(TokenKind::Semicolon, end)) && isTypeNameAt(0);
  }
  if (!second.is(TokenKind::Less) && !second.is(TokenKind::ColonColon) && !at(TokenKind::ColonColon)) {
    return false;
  }
  const ScannedPath path = scanPath(0);
  // An unknown template gets a better message as a type than as a chain of comparisons.
  std::size_t end = at(TokenKind::Less, path.end) ? scanTemplateArguments(path.end).value_or(path.end) : path.end;
  const bool isType = path.kind == NameKind::Type || path.kind == NameKind::TypeTemplate;
  while (isType && at(TokenKind::LeftBracket, end)) {
    end = distanceAfterGroup(end);
  }
  return isNameAt(end) && (isType || end == path.end || at(TokenKind::Equal, end + 1) || isTypeNameAt(path.end + 1));
}

void Parser::parseSimpleStatement(Stmt& statement) {
  if (accept(TokenKind::Semicolon)) {
    return;
  }
  if (isAtDeclaration()) {
    statement.kind = StmtKind::Declaration;
    statement.declaration = parseDeclaration(Place::Local, statement.attributes);
    statement.attributes = {};
    return;
  }
  statement.kind = StmtKind::Expression;
  statement.expression = parseExpression();
  expectSemicolon();
}

void Parser::parseKeywordStatement(Keyword keyword, Stmt& statement) {
  const NameScope scope(*this);
  switch (keyword) {
    case Keyword::If:
      statement.kind = StmtKind::If;
      parseParenthesizedCondition(statement);
      statement.body = parseSubstatement();
      statement.otherwise = accept(Keyword::Else) ? parseSubstatement() : StmtId();
      return;
    case Keyword::While:
    case Keyword::Switch:
      statement.kind = keyword == Keyword::While ? StmtKind::While : StmtKind::Switch;
      parseParenthesizedCondition(statement);
      statement.body = parseSubstatement();
      return;
    case Keyword::For:
      statement.kind = StmtKind::For;
      parseForHeader(statement);
      statement.body = parseSubstatement();
      return;
    case Keyword::Do:
      statement.kind = StmtKind::DoWhile;
      statement.body = parseSubstatement();
      if (!accept(Keyword::While)) {
        reportExpected("'while'");
        statement.expression = addExpression({}, position());
        return;
      }
      expect(TokenKind::LeftParen);
      statement.expression = parseExpression();
      expectCloser(TokenKind::RightParen);
      break;
    case Keyword::Case:
    case Keyword::Default:
      statement.kind = StmtKind::Case;
      statement.expression = keyword == Keyword::Case ? parseExpression() : ExprId();
      expect(TokenKind::Colon);
      return;
    case Keyword::Return:
      statement.kind = StmtKind::Return;
      if (!at(TokenKind::Semicolon) && !at(TokenKind::RightBrace)) {
        statement.expression = at(TokenKind::LeftBrace) ? parseInitializerList() : parseExpression();
      }
      break;
    case Keyword::Else:
      reportStray(statement.keywordRange, "'else', which has no 'if' before it");
      statement.kind = StmtKind::Block;
      statement.children = listOf(parseSubstatement());
      return;
    default:
      statement.kind = keyword == Keyword::Break ? StmtKind::Break : StmtKind::Continue;
      break;
  }
  expectSemicolon();
}

void Parser::parseCondition(Stmt& statement) {
  if (isAtDeclaration() && (isQualifierAt(0) || isTypeNameAt(0))) {
    statement.declaration = parseParameter();
    const Declarator& declarator = (*tree_)[(*tree_)[statement.declaration].declarators].front();
    if (!declarator.initializer) {
      reportExpected("'='");
    }
  } else {
    statement.expression = parseExpression();
  }
}

void Parser::parseParenthesizedCondition(Stmt& statement) {
  expect(TokenKind::LeftParen);
  parseCondition(statement);
  expectCloser(TokenKind::RightParen);
}

void Parser::parseForHeader(Stmt& statement) {
  expect(TokenKind::LeftParen);
  const std::size_t start = position();
  Stmt initialization;
  parseSimpleStatement(initialization);
  initialization.range = rangeFrom(start);
  statement.otherwise = store<StmtId>(initialization);
  if (!at(TokenKind::Semicolon)) {
    parseCondition(statement);
  }
  expect(TokenKind::Semicolon);
  if (!at(TokenKind::RightParen) && !at(TokenKind::LeftBrace)) {
    statement.step = parseExpression();
  }
  expectCloser(TokenKind::RightParen);
}

}  // namespace shaderd::syntax
