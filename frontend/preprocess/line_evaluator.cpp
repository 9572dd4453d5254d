// The integer expressions of `#if` and `#line`.
#include <string>
#include <utility>
#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/lex/escapes.h"
#include "frontend/lex/number.h"
#include "frontend/model/arithmetic.h"
#include "frontend/model/language_features.h"
#include "frontend/preprocess/directive.h"
#include "frontend/support/limits.h"
#include "frontend/support/scoped_value.h"
#include "frontend/syntax/operators.h"

namespace shaderd {
namespace {

/// Only HLSL has unsigned ones.
struct LineValue : Component {
  bool isUnsigned = false;
};

class LineEvaluator {
 public:
  explicit LineEvaluator(const Directive& directive)
      : directive_(directive), integer_(directive.isGlsl() ? Scalar::Int : Scalar::Int64) {
    const LineTokens line = directive.restOfLine();
    directive.expander.putBackLine(line, directive.nextToken());
    token_ = directive.expander.next();
  }

  std::vector<std::int64_t> run(std::size_t most, Token* string) {
    std::vector<std::int64_t> values;
    do {
      const LineValue value = conditional();
      if (!hasFailed_) {
        values.push_back(value.asSigned());
      }
    } while (values.size() < most && !hasFailed_ && !isAtEnd() && !token_.is(TokenKind::String));

    if (string != nullptr && token_.is(TokenKind::String)) {
      *string = take();
    }
    if (!hasFailed_) {
      directive_.expectEnd(token_);
    }
    while (!isAtEnd()) {
      token_ = directive_.expander.nextUnexpanded();
    }
    return values;
  }

 private:
  bool isAtEnd() const { return token_.is(TokenKind::EndOfLine); }

  Token take() { return isAtEnd() ? token_ : std::exchange(token_, directive_.expander.next()); }
  Token takeWithoutExpanding() {
    return isAtEnd() ? token_ : std::exchange(token_, directive_.expander.nextUnexpanded());
  }

  template <typename... Arguments>
  LineValue fail(const DiagnosticKind& kind, SourceRange range, const Arguments&... arguments) {
    if (!std::exchange(hasFailed_, true) && !token_.flags.has(TokenFlag::FollowsError)) {
      directive_.report(kind, range, arguments...);
    }
    return {};
  }

  void expect(TokenKind kind, std::string_view what) {
    if (token_.is(kind)) {
      take();
    } else {
      fail(diag::kMalformedDirective, token_.range, what);
    }
  }

  LineValue conditional() {
    const LineValue condition = binary(1);
    if (!token_.is(TokenKind::Question) || directive_.isGlsl() || hasFailed_) {
      return condition;
    }
    take();
    const ScopedValue depth(depth_, depth_ + 1);
    const LineValue ifTrue = evaluatedIf(condition.asBool(), [this] { return conditional(); });
    expect(TokenKind::Colon, "':'");
    const LineValue ifFalse = evaluatedIf(!condition.asBool(), [this] { return conditional(); });
    return {{(condition.asBool() ? ifTrue : ifFalse).bits}, ifTrue.isUnsigned || ifFalse.isUnsigned};
  }

  template <typename Parse>
  LineValue evaluatedIf(bool counts, const Parse& parse) {
    const ScopedValue evaluated(isEvaluated_, isEvaluated_ && counts);
    return parse();
  }

  LineValue binary(int lowestPrecedence) {
    LineValue left = unary();
    while (!hasFailed_) {
      const syntax::BinaryOperator found = syntax::binaryOperatorOf(token_.kind);
      if (found.precedence < lowestPrecedence || found.operation == Operator::LogicalXor) {
        break;
      }
      const SourceRange range = take().range;
      const bool isDecided = isLogical(found.operation) && left.asBool() == (found.operation == Operator::LogicalOr);
      const LineValue right = evaluatedIf(!isDecided, [&] { return binary(found.precedence + 1); });
      if ((found.operation == Operator::Divide || found.operation == Operator::Remainder) && !right.asBool() &&
          isEvaluated_) {
        return fail(diag::kDirectiveDivision, range);
      }
      left = apply(found.operation, left, right);
    }
    return left;
  }

  /// Where the result is undefined, bits are shifted out altogether, and a quotient that overflows is zero.
  LineValue apply(Operator operation, LineValue left, LineValue right) const {
    const bool isUnsigned = left.isUnsigned || (right.isUnsigned && !isShift(operation));
    if (isShift(operation) && right.bits >= widthOf(integer_)) {
      const bool fillsWithSign = operation == Operator::ShiftRight && !isUnsigned && left.asSigned() < 0;
      return {Component::ofInteger(fillsWithSign ? -1 : 0), isUnsigned};
    }
    const Component result = applyBinary(operation, left, right, isUnsigned ? Scalar::Uint64 : integer_);
    const bool overflows = operation == Operator::Divide && !isUnsigned && right.asSigned() == -1 && result == left;
    return {overflows ? Component() : result, isUnsigned && !isComparison(operation) && !isLogical(operation)};
  }

  LineValue unary() {
    const ScopedValue depth(depth_, depth_ + 1);
    if (depth_ > limits::kNesting) {
      return fail(diag::kLimitExceeded, token_.range, "the nesting of this expression", limits::kNesting);
    }
    if (const Operator prefix = syntax::prefixOperatorOf(token_.kind);
        prefix != Operator::None && !isIncrement(prefix)) {
      take();
      const LineValue operand = unary();
      return {applyUnary(prefix, operand, integer_), operand.isUnsigned && prefix != Operator::LogicalNot};
    }
    if (token_.is(TokenKind::LeftParen)) {
      take();
      const LineValue value = conditional();
      expect(TokenKind::RightParen, "')'");
      return value;
    }
    if (token_.is(TokenKind::Identifier)) {
      return identifier();
    }
    return literal();
  }

  LineValue literal() {
    if (token_.is(TokenKind::Character) && !directive_.isGlsl()) {
      if (const std::string text = unescapeLiteral(directive_.names()[token_.text]); text.size() == 1) {
        take();
        return {{static_cast<unsigned char>(text.front())}};
      }
    }
    const auto number = token_.is(TokenKind::Number) ? splitNumber(directive_.names()[token_.text]) : std::nullopt;
    if (!number || number->isFloat || number->overflows ||
        number->suffix.find_first_not_of("uUlL") != std::string_view::npos) {
      return fail(diag::kMalformedDirective, token_.range, "an integer");
    }
    take();
    const bool isUnsigned = number->suffix.find_first_of("uU") != std::string_view::npos || number->integer > INT64_MAX;
    return {fit({number->integer}, integer_), isUnsigned && !directive_.isGlsl()};
  }

  LineValue identifier() {
    const std::string_view name = directive_.names()[token_.text];
    if (name == "defined") {
      return defined();
    }
    if (isHasInclude(directive_, token_)) {
      return probeInclude(true);
    }
    if (name == "__has_include_next" && !directive_.isGlsl()) {
      directive_.report(diag::kUnsupported, token_.range, "'__has_include_next'");
      return probeInclude(true);
    }
    if (name == "exists" && directive_.builder.program().options.features.has(LanguageFeature::Effects)) {
      return probeInclude(false);
    }
    if (directive_.isGlsl() && isEvaluated_ && directive_.builder.version().isEs()) {
      directive_.report(diag::kUndefinedInCondition, token_.range, name);
    }
    take();
    return {Component::ofBool(!directive_.isGlsl() && name == "true")};
  }

  LineValue defined() {
    takeWithoutExpanding();
    const bool isParenthesized = token_.is(TokenKind::LeftParen);
    if (isParenthesized) {
      takeWithoutExpanding();
    }
    if (!token_.is(TokenKind::Identifier)) {
      return fail(diag::kMalformedDirective, token_.range, "a macro's name");
    }
    const bool result = isDefined(directive_, take());
    if (isParenthesized) {
      expect(TokenKind::RightParen, "')'");
    }
    return {Component::ofBool(result)};
  }

  LineValue probeInclude(bool needsParentheses) {
    take();
    const bool isParenthesized = needsParentheses || token_.is(TokenKind::LeftParen);
    if (isParenthesized) {
      expect(TokenKind::LeftParen, "'('");
    }
    const bool isAngled = token_.is(TokenKind::Less);
    std::vector<Token> name;
    while (isAngled && !isAtEnd() && !token_.is(TokenKind::Greater)) {
      name.push_back(takeWithoutExpanding());
    }
    if (hasFailed_ || !token_.is(isAngled ? TokenKind::Greater : TokenKind::String)) {
      return fail(diag::kMalformedDirective, token_.range, "\"FILE\" or <FILE>");
    }
    name.push_back(take());
    if (isParenthesized) {
      expect(TokenKind::RightParen, "')'");
    }
    const std::string text = spell(name, directive_.names());
    const std::string_view spelling = std::string_view(text).substr(1, text.size() - 2);
    return {Component::ofBool(hasInclude(directive_, spelling, isAngled, join(name.front().range, name.back().range)))};
  }

  const Directive& directive_;
  Scalar integer_;
  Token token_;
  std::size_t depth_ = 0;
  /// False on the side of `&&`, `||` or `?:` that does not count.
  bool isEvaluated_ = true;
  bool hasFailed_ = false;
};

}  // namespace

std::vector<std::int64_t> evaluateLine(const Directive& directive, std::size_t most, Token* string) {
  return LineEvaluator(directive).run(most, string);
}

}  // namespace shaderd
