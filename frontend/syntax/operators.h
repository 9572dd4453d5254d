// The operators that tokens stand for, for the parser and for `#if` alike.
#pragma once

#include "frontend/lex/token.h"
#include "frontend/model/operation.h"

namespace shaderd::syntax {

struct BinaryOperator {
  Operator operation = Operator::None;
  /// Higher binds tighter; zero for a token that is no binary operator.
  int precedence = 0;
};

BinaryOperator binaryOperatorOf(TokenKind kind);
/// `None` for a token that is no prefix operator.
Operator prefixOperatorOf(TokenKind kind);
/// The operation of `+=` and its like; `None` for any other token.
Operator compoundOperatorOf(TokenKind kind);

}  // namespace shaderd::syntax
