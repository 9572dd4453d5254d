#include "server/ide/format/token_uses.h"

#include <cstddef>
#include <utility>

#include "frontend/support/words.h"
#include "frontend/syntax/operators.h"
#include "server/ide/format/branch_states.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

class TokenUseFinder {
 public:
  TokenUseFinder(std::span<const RawToken> tokens, const std::vector<bool>& expressionEnds)
      : tokens_(tokens), expressionEnds_(expressionEnds), uses_(tokens.size()) {}

  std::vector<TokenUse> run() && {
    BranchStates<State> branches;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      const RawToken& token = tokens_[index];
      branches.pass(token, state_);
      if (token.role == RawToken::Role::Code && !token.isInactive) {
        state_.followsOperand = state_.previous.text != "operator" && take(index);
        state_.previous = token;
      }
    }
    return std::move(uses_);
  }

 private:
  /// A bracket, a `?`, or a `<` that is taken for an operator until a `>` closes it.
  struct Opener {
    std::size_t index = 0;
    bool isHeader = false;
    /// Whether it is a `(` that follows no operand and so far holds nothing but what a type is made of.
    bool mayBeCast = false;
  };

  struct State {
    std::vector<Opener> open;
    /// The use of each `{` that is open.
    std::vector<TokenUse> braces;
    RawToken previous;
    bool followsOperand = false;
    bool isInLabel = false;
  };

  /// Returns whether the token ends an operand.
  bool take(std::size_t index) {
    const RawToken& token = tokens_[index];
    switch (token.kind) {
      case TokenKind::Identifier:
        state_.isInLabel |= isAmong(token.text, "case default");
        return !isAmong(token.text, "return case else do");
      case TokenKind::Number:
      case TokenKind::String:
      case TokenKind::Character:
      case TokenKind::Dot:
        ruleOutCast();
        return !token.is(TokenKind::Dot);
      case TokenKind::PlusPlus:
      case TokenKind::MinusMinus:
        return state_.followsOperand;
      case TokenKind::LeftParen:
      case TokenKind::LeftBracket:
        open(index);
        return false;
      case TokenKind::RightParen:
      case TokenKind::RightBracket:
        return close(index);
      case TokenKind::LeftBrace:
      case TokenKind::RightBrace:
        takeBrace(index);
        [[fallthrough]];
      case TokenKind::Semicolon:
        state_.isInLabel = false;
        dropOperators();
        return false;
      default:
        takeOperator(index);
        return false;
    }
  }

  void open(std::size_t index) {
    const bool isParenthesis = tokens_[index].is(TokenKind::LeftParen);
    if (isParenthesis) {
      ruleOutCast();
    }
    const bool followsArguments = state_.previous.is(TokenKind::Greater) && !followsInfix(index);
    state_.open.push_back({index, isParenthesis && isAmong(state_.previous.text, "if for while switch layout"),
                           isParenthesis && !state_.followsOperand && !followsArguments});
  }

  bool close(std::size_t index) {
    const bool holdsComparison = isOpen(TokenKind::Less);
    dropOperators();
    if (state_.open.empty()) {
      return true;
    }
    const Opener opener = state_.open.back();
    state_.open.pop_back();
    if (opener.isHeader) {
      uses_[index] = TokenUse::EndsHeader;
      return false;
    }
    return !opener.mayBeCast || holdsComparison || expressionEnds_[state_.previous.end] ||
           expressionEnds_[tokens_[index].end];
  }

  void takeBrace(std::size_t index) {
    if (tokens_[index].is(TokenKind::LeftBrace)) {
      const bool isBlock = state_.previous.is(TokenKind::RightParen) || state_.previous.is(TokenKind::Identifier) ||
                           state_.previous.is(TokenKind::Semicolon) || state_.previous.is(TokenKind::Colon);
      uses_[index] = isBlock ? TokenUse::OpensBlock : TokenUse::Other;
      state_.braces.push_back(uses_[index]);
    } else if (!state_.braces.empty()) {
      uses_[index] = state_.braces.back() == TokenUse::OpensBlock ? TokenUse::ClosesBlock : TokenUse::Other;
      state_.braces.pop_back();
    }
  }

  void takeOperator(std::size_t index) {
    const RawToken& token = tokens_[index];
    const bool isAngle = token.is(TokenKind::Greater) || token.is(TokenKind::GreaterGreater);
    if (isAngle && closeAngle()) {
      if (token.is(TokenKind::GreaterGreater)) {
        closeAngle();
      }
    } else if (token.is(TokenKind::Less) && state_.previous.is(TokenKind::Identifier) &&
               !expressionEnds_[state_.previous.end]) {
      uses_[index] = TokenUse::Infix;
      state_.open.push_back({index});
    } else if (token.is(TokenKind::Colon)) {
      takeColon(index);
    } else if (isInfix(token)) {
      uses_[index] = TokenUse::Infix;
      ruleOutCast();
      if (token.is(TokenKind::Question)) {
        state_.open.push_back({index});
      }
    }
  }

  void takeColon(std::size_t index) {
    while (isOpen(TokenKind::Less)) {
      state_.open.pop_back();
    }
    if (isOpen(TokenKind::Question)) {
      state_.open.pop_back();
      uses_[index] = TokenUse::Infix;
    } else if (std::exchange(state_.isInLabel, false)) {
      uses_[index] = TokenUse::EndsHeader;
    }
  }

  bool isInfix(const RawToken& token) const {
    if (token.is(TokenKind::Plus) || token.is(TokenKind::Minus)) {
      return state_.followsOperand;
    }
    return syntax::binaryOperatorOf(token.kind).precedence > 0 || token.is(TokenKind::Equal) ||
           token.is(TokenKind::Question) || syntax::compoundOperatorOf(token.kind) != Operator::None;
  }

  bool followsInfix(std::size_t index) const { return uses_[index - 1] == TokenUse::Infix; }
  bool isOpen(TokenKind kind) const { return !state_.open.empty() && tokens_[state_.open.back().index].is(kind); }

  bool closeAngle() {
    if (!isOpen(TokenKind::Less)) {
      return false;
    }
    uses_[state_.open.back().index] = TokenUse::Other;
    state_.open.pop_back();
    return true;
  }

  void dropOperators() {
    while (isOpen(TokenKind::Less) || isOpen(TokenKind::Question)) {
      state_.open.pop_back();
    }
  }

  void ruleOutCast() {
    if (!state_.open.empty()) {
      state_.open.back().mayBeCast = false;
    }
  }

  std::span<const RawToken> tokens_;
  const std::vector<bool>& expressionEnds_;
  std::vector<TokenUse> uses_;
  State state_;
};

}  // namespace

std::vector<TokenUse> findTokenUses(std::span<const RawToken> tokens, const std::vector<bool>& expressionEnds) {
  return TokenUseFinder(tokens, expressionEnds).run();
}

}  // namespace shaderd::server
