// Works on tokens alone, so that unfinished code and inactive branches are indented too. It keeps a stack of *blocks*,
// one for each open brace. A *header* is an `if`, `for`, `while`, `else` or `do` whose statement has not ended. A
// statement lies one level below its block's braces, one more below a label, and one more for each open header.
//
// The end of a statement closes all of its block's headers, and an `else` opens those before the last `if` again.
#include "server/ide/format/indenter.h"

#include <algorithm>
#include <utility>

#include "frontend/support/words.h"
#include "frontend/syntax/operators.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

bool isLabelWord(const RawToken& token) {
  return token.text == "case" || token.text == "default";
}

bool joinsOperands(const RawToken& token) {
  return syntax::binaryOperatorOf(token.kind).precedence > 0 ||
         syntax::compoundOperatorOf(token.kind) != Operator::None || token.is(TokenKind::Equal) ||
         token.is(TokenKind::Question) || token.is(TokenKind::Colon) || token.is(TokenKind::Dot);
}

}  // namespace

int Indenter::depthOfElse(const Block& block) {
  const auto lastIf = std::find(block.endedHeaders.rbegin(), block.endedHeaders.rend(), true);
  return std::max(static_cast<int>(block.endedHeaders.rend() - lastIf) - 1, 0);
}

int Indenter::levelOfStatement(const RawToken& first) const {
  const Block& block = blocks_.back();
  if (first.is(TokenKind::RightBrace)) {
    return std::max(block.level, 0);
  }
  int open = first.text == "else" ? depthOfElse(block) : static_cast<int>(block.headers.size());
  int level = block.level + 1 + static_cast<int>(block.hasLabel && !isLabelWord(first));
  // A brace stands under the header or label that it belongs to.
  if (first.is(TokenKind::LeftBrace) && open > 0) {
    --open;
  } else if (first.is(TokenKind::LeftBrace) && block.hasLabel && previous_.is(TokenKind::Colon)) {
    --level;
  }
  return level + open;
}

Indenter::Indentation Indenter::of(const RawToken& token) const {
  const Block& block = blocks_.back();
  if (isAtStatementStart_ || token.is(TokenKind::RightBrace)) {
    return {levelOfStatement(token)};
  }
  // A line that ends in none of these is an attribute, a template's head or a macro that needs no `;`.
  const bool endsOpen = (joinsOperands(previous_) && !previous_.is(TokenKind::Greater)) ||
                        previous_.is(TokenKind::Comma) || previous_.text == "return";
  const bool goesOn = block.brackets > 0 || endsOpen || joinsOperands(token) || token.is(TokenKind::Comma);
  return {statementLevel_, goesOn && !token.is(TokenKind::LeftBrace)};
}

void Indenter::take(const RawToken& token) {
  if (isAtStatementStart_) {
    // `else if` on one line is one header, and the statement keeps the level of its `else`.
    if (token.text == "if" && previous_.text == "else") {
      blocks_.back().headers.pop_back();
    }
    statementLevel_ = levelOfStatement(token);
  }
  isAtStatementStart_ = false;
  Block& block = blocks_.back();
  if (token.is(TokenKind::Identifier) && block.brackets == 0) {
    takeWord(token);
  } else if (token.is(TokenKind::LeftParen) || token.is(TokenKind::LeftBracket)) {
    ++block.brackets;
  } else if (token.is(TokenKind::RightParen) || token.is(TokenKind::RightBracket)) {
    block.brackets = std::max(block.brackets - 1, 0);
    if (block.brackets == 0 && isAmong(pendingKeyword_, "if for while")) {
      block.headers.push_back(std::exchange(pendingKeyword_, {}) == "if");
      isAtStatementStart_ = true;
    }
  } else if (token.is(TokenKind::LeftBrace)) {
    const bool isInitializer = previous_.is(TokenKind::Equal) || block.isInitializer || pendingKeyword_ == "enum";
    blocks_.push_back({statementLevel_, isInitializer});
    pendingKeyword_ = {};
    isAtStatementStart_ = true;
  } else if (token.is(TokenKind::RightBrace) && blocks_.size() > 1) {
    const Block closed = std::move(block);
    blocks_.pop_back();
    statementLevel_ = closed.level;
    if (!closed.isInitializer) {
      endStatement();
    }
  } else if (token.is(TokenKind::Semicolon) && (block.brackets == 0 || pendingKeyword_ != "for")) {
    endStatement();
  } else if (token.is(TokenKind::Colon) && isAmong(pendingKeyword_, "case default")) {
    block.hasLabel = true;
    endStatement();
  } else if (token.is(TokenKind::Comma) && block.isInitializer && block.brackets == 0) {
    isAtStatementStart_ = true;
  }
  previous_ = token;
}

void Indenter::takeWord(const RawToken& token) {
  Block& block = blocks_.back();
  if (token.text == "else") {
    block.headers = block.endedHeaders;
    block.headers.resize(static_cast<std::size_t>(depthOfElse(block)));
  }
  if (token.text == "else" || token.text == "do") {
    block.headers.push_back(false);
    isAtStatementStart_ = true;
  } else if (isAmong(token.text, "if for while case default enum")) {
    pendingKeyword_ = token.text;
  }
}

void Indenter::endStatement() {
  Block& block = blocks_.back();
  block.endedHeaders = std::exchange(block.headers, {});
  block.brackets = 0;
  pendingKeyword_ = {};
  isAtStatementStart_ = true;
}

}  // namespace shaderd::server
