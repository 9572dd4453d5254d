#include "spirv/tools/constant_values.h"

#include <algorithm>
#include <array>
#include <utility>

#include "frontend/model/arithmetic.h"

namespace shaderd::spirv {
namespace {

struct ConstantOperation {
  Op op;
  /// `None` for a conversion.
  Operator operation;
  bool isSigned = false;
};

constexpr auto kConstantOperations = std::to_array<ConstantOperation>({
    {Op::SConvert, Operator::None, true},
    {Op::UConvert, Operator::None},
    {Op::SNegate, Operator::Negate},
    {Op::Not, Operator::BitNot},
    {Op::LogicalNot, Operator::LogicalNot},
    {Op::IAdd, Operator::Add},
    {Op::ISub, Operator::Subtract},
    {Op::IMul, Operator::Multiply},
    {Op::UDiv, Operator::Divide},
    {Op::SDiv, Operator::Divide, true},
    {Op::UMod, Operator::Remainder},
    {Op::SRem, Operator::Remainder, true},
    {Op::SMod, Operator::Modulo, true},
    {Op::ShiftLeftLogical, Operator::ShiftLeft},
    {Op::ShiftRightLogical, Operator::ShiftRight},
    {Op::ShiftRightArithmetic, Operator::ShiftRight, true},
    {Op::BitwiseAnd, Operator::BitAnd},
    {Op::BitwiseOr, Operator::BitOr},
    {Op::BitwiseXor, Operator::BitXor},
    {Op::LogicalAnd, Operator::LogicalAnd},
    {Op::LogicalOr, Operator::LogicalOr},
    {Op::LogicalEqual, Operator::Equal},
    {Op::LogicalNotEqual, Operator::NotEqual},
    {Op::IEqual, Operator::Equal},
    {Op::INotEqual, Operator::NotEqual},
    {Op::ULessThan, Operator::Less},
    {Op::SLessThan, Operator::Less, true},
    {Op::ULessThanEqual, Operator::LessEqual},
    {Op::SLessThanEqual, Operator::LessEqual, true},
    {Op::UGreaterThan, Operator::Greater},
    {Op::SGreaterThan, Operator::Greater, true},
    {Op::UGreaterThanEqual, Operator::GreaterEqual},
    {Op::SGreaterThanEqual, Operator::GreaterEqual, true},
});

/// In an `OpSpecConstantOp`.
constexpr std::size_t kOpcodeWord = 3;
constexpr std::size_t kFirstOperand = 4;

}  // namespace

ConstantValues::ConstantValues(const ModuleView& view) : view_(view) {
  for (const ModuleView::Row& row : view.rows()) {
    if (const ValueId value = evaluate(row.instruction); value != 0) {
      ids_[row.result] = value;
    }
  }
}

ConstantValues::ValueId ConstantValues::idOf(SpvId id) const {
  const auto found = ids_.find(id);
  return found != ids_.end() ? found->second : 0;
}

ConstantValues::ValueId ConstantValues::add(Value value) {
  values_.push_back(std::move(value));
  return values_.size() - 1;
}

ConstantValues::ValueId ConstantValues::partOf(ValueId whole, Word index) const {
  const std::vector<ValueId>& parts = values_[whole].parts;
  return index < parts.size() ? parts[index] : whole;
}

Scalar ConstantValues::scalarOf(SpvId type, bool isSigned) const {
  const Instruction whole = view_.definitionOf(type);
  const Instruction scalar = whole.op() == Op::TypeVector ? view_.definitionOf(whole.id(2)) : whole;
  switch (scalar.word(2)) {
    case 8:
      return isSigned ? Scalar::Int8 : Scalar::Uint8;
    case 16:
      return isSigned ? Scalar::Int16 : Scalar::Uint16;
    case 64:
      return isSigned ? Scalar::Int64 : Scalar::Uint64;
    default:
      return isSigned ? Scalar::Int : Scalar::Uint;
  }
}

ConstantValues::ValueId ConstantValues::evaluate(Instruction constant) {
  Value composite;
  switch (constant.op()) {
    case Op::ConstantTrue:
    case Op::SpecConstantTrue:
      return add({Component::ofBool(true)});
    case Op::Constant:
    case Op::SpecConstant:
      return add({{std::uint64_t{constant.word(4)} << 32 | constant.word(3)}});
    case Op::ConstantComposite:
    case Op::SpecConstantComposite:
      for (const Word part : constant.from(3)) {
        composite.parts.push_back(idOf(SpvId(part)));
      }
      return add(std::move(composite));
    case Op::SpecConstantOp:
      return evaluateOperation(constant);
    default:
      return 0;
  }
}

ConstantValues::ValueId ConstantValues::evaluateOperation(Instruction operation) {
  const auto op = static_cast<Op>(operation.word(kOpcodeWord));
  const auto operand = [&](std::size_t index) { return idOf(operation.id(kFirstOperand + index)); };
  const Instruction type = view_.definitionOf(operation.id(1));
  if (op == Op::CompositeExtract) {
    ValueId part = operand(0);
    for (const Word index : operation.from(kFirstOperand + 1)) {
      part = partOf(part, index);
    }
    return part;
  }
  if (type.op() != Op::TypeVector) {
    return op == Op::Select ? operand(values_[operand(0)].component.asBool() ? 1 : 2) : evaluateComponent(operation, 0);
  }
  constexpr Word kLongestVector = 16;
  Value vector;
  for (Word index = 0; index < std::min(type.word(3), kLongestVector); ++index) {
    vector.parts.push_back(evaluateComponent(operation, index));
  }
  return add(std::move(vector));
}

ConstantValues::ValueId ConstantValues::evaluateComponent(Instruction operation, Word index) {
  const auto op = static_cast<Op>(operation.word(kOpcodeWord));
  const auto operand = [&](std::size_t which, Word part) {
    return partOf(idOf(operation.id(kFirstOperand + which)), part);
  };
  const SpvId firstType = view_.definitionOf(operation.id(kFirstOperand)).id(1);
  if (op == Op::Select) {
    return operand(values_[operand(0, index)].component.asBool() ? 1 : 2, index);
  }
  if (op == Op::VectorShuffle) {
    const Word chosen = operation.word(kFirstOperand + 2 + index);
    const Word firstLength = view_.definitionOf(firstType).word(3);
    return chosen < firstLength ? operand(0, chosen) : operand(1, chosen - firstLength);
  }
  const auto* row = std::ranges::find(kConstantOperations, op, &ConstantOperation::op);
  if (row == kConstantOperations.end()) {
    return 0;
  }
  const Scalar scalar = scalarOf(firstType, row->isSigned);
  const Component first = fit(values_[operand(0, index)].component, scalar);
  const bool isUnary = operation.size() == kFirstOperand + 1;
  const Component result =
      isUnary ? applyUnary(row->operation, first, scalar)
              : applyBinary(row->operation, first, fit(values_[operand(1, index)].component, scalar), scalar);
  return add({fit(result, scalarOf(operation.id(1), row->isSigned))});
}

}  // namespace shaderd::spirv
