#include "frontend/syntax/operators.h"

#include <array>

namespace shaderd::syntax {
namespace {

struct OperatorRow {
  TokenKind token = TokenKind::EndOfFile;
  BinaryOperator binary;
  Operator prefix = Operator::None;
  Operator compound = Operator::None;
};

constexpr auto kOperatorRows = std::to_array<OperatorRow>({
    {TokenKind::PipePipe, {Operator::LogicalOr, 1}},
    {TokenKind::CaretCaret, {Operator::LogicalXor, 2}},
    {TokenKind::AmpersandAmpersand, {Operator::LogicalAnd, 3}},
    {TokenKind::Pipe, {Operator::BitOr, 4}},
    {TokenKind::Caret, {Operator::BitXor, 5}},
    {TokenKind::Ampersand, {Operator::BitAnd, 6}},
    {TokenKind::EqualEqual, {Operator::Equal, 7}},
    {TokenKind::BangEqual, {Operator::NotEqual, 7}},
    {TokenKind::Less, {Operator::Less, 8}},
    {TokenKind::Greater, {Operator::Greater, 8}},
    {TokenKind::LessEqual, {Operator::LessEqual, 8}},
    {TokenKind::GreaterEqual, {Operator::GreaterEqual, 8}},
    {TokenKind::LessLess, {Operator::ShiftLeft, 9}},
    {TokenKind::GreaterGreater, {Operator::ShiftRight, 9}},
    {TokenKind::Plus, {Operator::Add, 10}, Operator::Plus},
    {TokenKind::Minus, {Operator::Subtract, 10}, Operator::Negate},
    {TokenKind::Star, {Operator::Multiply, 11}},
    {TokenKind::Slash, {Operator::Divide, 11}},
    {TokenKind::Percent, {Operator::Remainder, 11}},
    {.token = TokenKind::Bang, .prefix = Operator::LogicalNot},
    {.token = TokenKind::Tilde, .prefix = Operator::BitNot},
    {.token = TokenKind::PlusPlus, .prefix = Operator::PreIncrement},
    {.token = TokenKind::MinusMinus, .prefix = Operator::PreDecrement},
    {.token = TokenKind::PlusEqual, .compound = Operator::Add},
    {.token = TokenKind::MinusEqual, .compound = Operator::Subtract},
    {.token = TokenKind::StarEqual, .compound = Operator::Multiply},
    {.token = TokenKind::SlashEqual, .compound = Operator::Divide},
    {.token = TokenKind::PercentEqual, .compound = Operator::Remainder},
    {.token = TokenKind::LessLessEqual, .compound = Operator::ShiftLeft},
    {.token = TokenKind::GreaterGreaterEqual, .compound = Operator::ShiftRight},
    {.token = TokenKind::AmpersandEqual, .compound = Operator::BitAnd},
    {.token = TokenKind::PipeEqual, .compound = Operator::BitOr},
    {.token = TokenKind::CaretEqual, .compound = Operator::BitXor},
});

constexpr auto kOperatorsByToken = [] {
  std::array<OperatorRow, static_cast<std::size_t>(TokenKind::CaretEqual) + 1> rows{};
  for (const OperatorRow& row : kOperatorRows) {
    rows[static_cast<std::size_t>(row.token)] = row;
  }
  return rows;
}();

}  // namespace

BinaryOperator binaryOperatorOf(TokenKind kind) {
  return kOperatorsByToken[static_cast<std::size_t>(kind)].binary;
}

Operator prefixOperatorOf(TokenKind kind) {
  return kOperatorsByToken[static_cast<std::size_t>(kind)].prefix;
}

Operator compoundOperatorOf(TokenKind kind) {
  return kOperatorsByToken[static_cast<std::size_t>(kind)].compound;
}

}  // namespace shaderd::syntax
