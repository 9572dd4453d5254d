#include "spirv/lower/values/operators.h"

#include <algorithm>
#include <array>
#include <vector>

#include "frontend/model/arithmetic.h"
#include "frontend/model/buffer_layouts.h"
#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

struct OperatorRow {
  Operator operation;
  /// By `ScalarClass`: for `bool`, signed, unsigned and floating-point operands.
  std::array<Op, 4> instructions;
};

constexpr Op kNoOp = Op::Nop;
constexpr std::array<OperatorRow, 23> kOperators = {{
    {Operator::Negate, {kNoOp, Op::SNegate, Op::SNegate, Op::FNegate}},
    {Operator::LogicalNot, {Op::LogicalNot, kNoOp, kNoOp, kNoOp}},
    {Operator::BitNot, {Op::LogicalNot, Op::Not, Op::Not, kNoOp}},
    {Operator::Add, {kNoOp, Op::IAdd, Op::IAdd, Op::FAdd}},
    {Operator::Subtract, {kNoOp, Op::ISub, Op::ISub, Op::FSub}},
    {Operator::Multiply, {Op::LogicalAnd, Op::IMul, Op::IMul, Op::FMul}},
    {Operator::Divide, {kNoOp, Op::SDiv, Op::UDiv, Op::FDiv}},
    {Operator::Remainder, {kNoOp, Op::SRem, Op::UMod, Op::FRem}},
    {Operator::Modulo, {kNoOp, Op::SMod, Op::UMod, Op::FMod}},
    {Operator::ShiftLeft, {kNoOp, Op::ShiftLeftLogical, Op::ShiftLeftLogical, kNoOp}},
    {Operator::ShiftRight, {kNoOp, Op::ShiftRightArithmetic, Op::ShiftRightLogical, kNoOp}},
    {Operator::BitAnd, {Op::LogicalAnd, Op::BitwiseAnd, Op::BitwiseAnd, kNoOp}},
    {Operator::BitOr, {Op::LogicalOr, Op::BitwiseOr, Op::BitwiseOr, kNoOp}},
    {Operator::BitXor, {Op::LogicalNotEqual, Op::BitwiseXor, Op::BitwiseXor, kNoOp}},
    {Operator::LogicalAnd, {Op::LogicalAnd, kNoOp, kNoOp, kNoOp}},
    {Operator::LogicalOr, {Op::LogicalOr, kNoOp, kNoOp, kNoOp}},
    {Operator::LogicalXor, {Op::LogicalNotEqual, kNoOp, kNoOp, kNoOp}},
    {Operator::Less, {kNoOp, Op::SLessThan, Op::ULessThan, Op::FOrdLessThan}},
    {Operator::LessEqual, {kNoOp, Op::SLessThanEqual, Op::ULessThanEqual, Op::FOrdLessThanEqual}},
    {Operator::Greater, {kNoOp, Op::SGreaterThan, Op::UGreaterThan, Op::FOrdGreaterThan}},
    {Operator::GreaterEqual, {kNoOp, Op::SGreaterThanEqual, Op::UGreaterThanEqual, Op::FOrdGreaterThanEqual}},
    {Operator::Equal, {Op::LogicalEqual, Op::IEqual, Op::IEqual, Op::FOrdEqual}},
    {Operator::NotEqual, {Op::LogicalNotEqual, Op::INotEqual, Op::INotEqual, Op::FUnordNotEqual}},
}};

Op instructionFor(Operator operation, Scalar scalar) {
  const auto row = std::ranges::find(kOperators, operation, &OperatorRow::operation);
  return row != kOperators.end() ? row->instructions[static_cast<std::size_t>(infoOf(scalar).category)] : kNoOp;
}

/// Integers fold, so that the offsets and indices that the lowering itself computes stay known.
std::optional<Value> foldBinary(Context& context, Operator operation, const Value& left, const Value& right,
                                TypeId type) {
  const std::optional<std::int64_t> first = knownInteger(context, left);
  const std::optional<std::int64_t> second = first ? knownInteger(context, right) : std::nullopt;
  if (!first || !second) {
    return std::nullopt;
  }
  const Component result = shaderd::applyBinary(operation, Component::ofInteger(*first), Component::ofInteger(*second),
                                                scalarOf(context, left.type));
  return integerConstant(context, type, result.asSigned());
}

/// Whether SPIR-V's component-wise instructions do not take the type, so that it goes vector by vector.
bool isTwoDimensional(const Context& context, TypeId id) {
  const Type& type = context[id];
  return type.isMatrix() && type.count > 1 && context[type.element].count > 1;
}

bool isOneScalar(const Context& context, const Value& value) {
  const SpvId type = context.typeOf(value.id);
  const Op op = context.module.opOf(type);
  return op == Op::TypeInt || op == Op::TypeFloat || op == Op::TypeBool;
}

/// Part `index` of a matrix operand; a scalar operand serves for every part.
Value operandPart(Context& context, const Value& operand, std::uint32_t index) {
  return isOneScalar(context, operand) ? operand : extract(context, operand, index);
}

/// Gives a scalar operand the shape of `shape`.
Value widen(Context& context, const Value& operand, TypeId shape) {
  if (!isOneScalar(context, operand) || (!context[shape].isNumeric() && !context[shape].isObject())) {
    return operand;
  }
  const bool isCooperative = context[shape].isObject();
  return convert(context, operand,
                 isCooperative ? shape : context.program.types.withScalar(shape, scalarOf(context, operand.type)));
}

Value compareWhole(Context& context, bool isEqual, const Value& left, const Value& right) {
  const Type& type = context[left.type];
  if (type.kind == TypeKind::Reference) {
    const TypeId address = context.program.types.vector(Scalar::Uint, 2);
    return compareWhole(context, isEqual, convert(context, left, address), convert(context, right, address));
  }
  const Operator comparison = isEqual ? Operator::Equal : Operator::NotEqual;
  if (isOneScalar(context, left)) {
    return applyBinary(context, comparison, left, right, kBoolType);
  }
  if (type.isVector() && !context.isSpecializing()) {
    const Value each =
        applyBinary(context, comparison, left, right, context.program.types.withScalar(left.type, Scalar::Bool));
    return context.emit(isEqual ? Op::All : Op::Any, kBoolType, {each.id});
  }
  if (type.specializedCount) {
    return context.unsupported("comparing arrays whose length is a specialization constant", kBoolType);
  }
  Value result = integerConstant(context, kBoolType, isEqual ? 1 : 0);
  for (std::uint32_t index = 0; index < partCount(type) && canTakeApart(context, left.type); ++index) {
    const Value leftPart = extract(context, left, index);
    const Value part = compareWhole(context, isEqual, leftPart, extract(context, right, index));
    result =
        index == 0 ? part : context.emit(isEqual ? Op::LogicalAnd : Op::LogicalOr, kBoolType, {result.id, part.id});
  }
  return result;
}

/// A reference steps by the size of its block, rounded up to its alignment.
Value stepReference(Context& context, Operator operation, const Value& left, const Value& right, TypeId type) {
  const TypeId integer = scalarType(Scalar::Int64);
  const bool isLeftReference = context[left.type].kind == TypeKind::Reference;
  const TypeId reference = isLeftReference ? left.type : right.type;
  const Decl& definition = context.program.definitionOf(context[reference].declaration);
  const Value stride =
      integerConstant(context, integer, referenceStride(context.program, context.types.layouts(), definition));
  const Value address = convert(context, isLeftReference ? left : right, integer);
  const Value other = convert(context, isLeftReference ? right : left, integer);
  if (context[type].kind != TypeKind::Reference) {
    const Value distance = applyBinary(context, Operator::Subtract, address, other, integer);
    return convert(context, applyBinary(context, Operator::Divide, distance, stride, integer), type);
  }
  const Value bytes = applyBinary(context, Operator::Multiply, other, stride, integer);
  return convert(context, applyBinary(context, operation, address, bytes, integer), type);
}

/// A product of a scalar and something wider, where SPIR-V has an instruction for it.
std::optional<Value> scale(Context& context, const Value& left, const Value& right, TypeId type) {
  const bool isLeftScalar = isOneScalar(context, left);
  if (isLeftScalar == isOneScalar(context, right)) {
    return std::nullopt;
  }
  const Op shape = context.module.opOf(context.types.lower(type));
  const bool isVector = shape == Op::TypeVector || shape == Op::TypeVectorIdEXT;
  if (shape == Op::TypeArray || (isVector && !isFloat(scalarOf(context, type)))) {
    return std::nullopt;
  }
  return context.emit(isVector ? Op::VectorTimesScalar : Op::MatrixTimesScalar, type,
                      {isLeftScalar ? right.id : left.id, isLeftScalar ? left.id : right.id});
}

Value multiplyMatrices(Context& context, const Value& left, const Value& right, TypeId type) {
  if (const std::optional<Value> scaled = scale(context, left, right, type)) {
    return *scaled;
  }
  Op op = Op::VectorTimesMatrix;
  if (context[left.type].isMatrix()) {
    op = context[right.type].isMatrix() ? Op::MatrixTimesMatrix : Op::MatrixTimesVector;
  }
  return context.emit(op, type, {left.id, right.id});
}

Value applyToComponents(Context& context, Operator operation, const Value& left, Value right, TypeId type) {
  const Scalar scalar = scalarOf(context, left.type);
  if (isShift(operation) && context.conventions.masksShiftCounts) {
    const Value mask = integerConstant(context, right.type, widthOf(scalar) - 1);
    right = applyBinary(context, Operator::BitAnd, right, mask, right.type);
  }
  if (const std::optional<Value> folded = foldBinary(context, operation, left, right, type)) {
    return *folded;
  }
  const Op op = instructionFor(operation, scalar);
  if (op == kNoOp && scalar == Scalar::Bool) {
    const auto asInteger = [&](TypeId shape) { return context.program.types.withScalar(shape, Scalar::Int); };
    const Value first = convert(context, left, asInteger(left.type));
    const Value second = convert(context, right, asInteger(right.type));
    return convert(context,
                   applyBinary(context, operation, first, second, isComparison(operation) ? type : asInteger(type)),
                   type);
  }
  if (op == kNoOp) {
    return context.unsupported("this operation", type);
  }
  return context.emit(op, type, {widen(context, left, type).id, widen(context, right, type).id});
}

}  // namespace

Value applyUnary(Context& context, Operator operation, const Value& operand) {
  if (operation == Operator::Plus) {
    return operand;
  }
  if (isTwoDimensional(context, operand.type)) {
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < context[operand.type].count; ++index) {
      parts.push_back(applyUnary(context, operation, extract(context, operand, index)));
    }
    return construct(context, operand.type, parts);
  }
  const Op op = instructionFor(operation, scalarOf(context, operand.type));
  if (const std::optional<std::int64_t> known = knownInteger(context, operand); known && op != kNoOp) {
    const Component result =
        shaderd::applyUnary(operation, Component::ofInteger(*known), scalarOf(context, operand.type));
    return integerConstant(context, operand.type, result.asSigned());
  }
  return op != kNoOp ? context.emit(op, operand.type, {operand.id})
                     : context.unsupported("this operation", operand.type);
}

Value applyBinary(Context& context, Operator operation, const Value& left, const Value& right, TypeId type) {
  if (operation == Operator::AllEqual || operation == Operator::AnyNotEqual) {
    return compareWhole(context, operation == Operator::AllEqual, left, right);
  }
  if (operation == Operator::MatrixMultiply) {
    return multiplyMatrices(context, left, right, type);
  }
  if (context[left.type].kind == TypeKind::Reference || context[right.type].kind == TypeKind::Reference) {
    return isComparison(operation) ? compareWhole(context, operation == Operator::Equal, left, right)
                                   : stepReference(context, operation, left, right, type);
  }
  if (const std::optional<Value> scaled =
          operation == Operator::Multiply ? scale(context, left, right, type) : std::nullopt) {
    return *scaled;
  }
  if (!isTwoDimensional(context, type)) {
    return applyToComponents(context, operation, left, right, type);
  }
  std::vector<Value> parts;
  for (std::uint32_t index = 0; index < context[type].count; ++index) {
    const Value leftPart = operandPart(context, left, index);
    parts.push_back(
        applyBinary(context, operation, leftPart, operandPart(context, right, index), context[type].element));
  }
  return construct(context, type, parts);
}

Value select(Context& context, const Value& condition, const Value& ifTrue, const Value& ifFalse) {
  if (const std::optional<std::int64_t> known = knownInteger(context, condition)) {
    return *known != 0 ? ifTrue : ifFalse;
  }
  const TypeId type =
      context[condition.type].componentCount > context[ifTrue.type].componentCount && context[ifTrue.type].isNumeric()
          ? context.program.types.withScalar(condition.type, scalarOf(context, ifTrue.type))
          : ifTrue.type;
  const bool isAnyTypeAllowed = isOneScalar(context, condition) && context.isAtLeast(Version::V1_4);
  if (ifTrue.id && ifFalse.id && isAnyTypeAllowed && !context[type].holdsObject) {
    return context.emit(Op::Select, type, {condition.id, ifTrue.id, ifFalse.id});
  }
  if (isTwoDimensional(context, type)) {
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < context[type].count; ++index) {
      const Value conditionPart = operandPart(context, condition, index);
      const Value truePart = operandPart(context, ifTrue, index);
      parts.push_back(select(context, conditionPart, truePart, operandPart(context, ifFalse, index)));
    }
    return construct(context, type, parts);
  }
  if (context[type].isNumeric() || context[type].kind == TypeKind::Enum) {
    return context.emit(
        Op::Select, type,
        {widen(context, condition, type).id, widen(context, ifTrue, type).id, widen(context, ifFalse, type).id});
  }
  if (context.isSpecializing()) {
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < partCount(context[type]); ++index) {
      const Value truePart = extract(context, ifTrue, index);
      parts.push_back(select(context, condition, truePart, extract(context, ifFalse, index)));
    }
    return construct(context, type, parts);
  }
  return emitChoice(
      context, condition.id, type, [&] { return ifTrue; }, [&] { return ifFalse; });
}

}  // namespace shaderd::spirv
