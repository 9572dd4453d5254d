// The algebraic rules. Floats keep their rounding: no sum or product is regrouped, and `x * 0` stays, as x may be a
// NaN.
#include <algorithm>
#include <array>
#include <utility>

#include "frontend/model/arithmetic.h"
#include "spirv/ir/evaluate.h"
#include "spirv/ir/opcodes.h"
#include "spirv/passes/folder.h"

namespace shaderd::spirv {
namespace {

enum class Special : std::uint8_t { Zero, One, AllOnes, SameOperand };
enum class Becomes : std::uint8_t { First, Second, Zero, True };

/// What an instruction gives if its second operand is special.
struct Identity {
  Op op;
  Special second;
  Becomes result;
};

constexpr auto kIdentities = std::to_array<Identity>({
    {Op::IAdd, Special::Zero, Becomes::First},
    {Op::FAdd, Special::Zero, Becomes::First},
    {Op::ISub, Special::Zero, Becomes::First},
    {Op::ISub, Special::SameOperand, Becomes::Zero},
    {Op::FSub, Special::Zero, Becomes::First},
    {Op::IMul, Special::Zero, Becomes::Zero},
    {Op::IMul, Special::One, Becomes::First},
    {Op::FMul, Special::One, Becomes::First},
    {Op::UDiv, Special::One, Becomes::First},
    {Op::SDiv, Special::One, Becomes::First},
    {Op::FDiv, Special::One, Becomes::First},
    {Op::UMod, Special::One, Becomes::Zero},
    {Op::SRem, Special::One, Becomes::Zero},
    {Op::SMod, Special::One, Becomes::Zero},
    {Op::VectorTimesScalar, Special::One, Becomes::First},
    {Op::LogicalEqual, Special::One, Becomes::First},
    {Op::LogicalNotEqual, Special::Zero, Becomes::First},
    {Op::LogicalOr, Special::Zero, Becomes::First},
    {Op::LogicalOr, Special::One, Becomes::Second},
    {Op::LogicalOr, Special::SameOperand, Becomes::First},
    {Op::LogicalAnd, Special::Zero, Becomes::Second},
    {Op::LogicalAnd, Special::One, Becomes::First},
    {Op::LogicalAnd, Special::SameOperand, Becomes::First},
    {Op::IEqual, Special::SameOperand, Becomes::True},
    {Op::INotEqual, Special::SameOperand, Becomes::Zero},
    {Op::UGreaterThanEqual, Special::Zero, Becomes::True},
    {Op::ULessThan, Special::Zero, Becomes::Zero},
    {Op::ShiftRightLogical, Special::Zero, Becomes::First},
    {Op::ShiftRightArithmetic, Special::Zero, Becomes::First},
    {Op::ShiftLeftLogical, Special::Zero, Becomes::First},
    {Op::BitwiseOr, Special::Zero, Becomes::First},
    {Op::BitwiseOr, Special::AllOnes, Becomes::Second},
    {Op::BitwiseOr, Special::SameOperand, Becomes::First},
    {Op::BitwiseXor, Special::Zero, Becomes::First},
    {Op::BitwiseXor, Special::SameOperand, Becomes::Zero},
    {Op::BitwiseAnd, Special::Zero, Becomes::Zero},
    {Op::BitwiseAnd, Special::AllOnes, Becomes::First},
    {Op::BitwiseAnd, Special::SameOperand, Becomes::First},
});

/// Each is true exactly if the other is false.
constexpr auto kOpposites = std::to_array<std::pair<Op, Op>>({
    {Op::IEqual, Op::INotEqual},
    {Op::ULessThan, Op::UGreaterThanEqual},
    {Op::SLessThan, Op::SGreaterThanEqual},
    {Op::UGreaterThan, Op::ULessThanEqual},
    {Op::SGreaterThan, Op::SLessThanEqual},
    {Op::FOrdEqual, Op::FUnordNotEqual},
    {Op::LogicalEqual, Op::LogicalNotEqual},
});

/// The bits of a special value in a type; nothing for a float with an encoding of its own.
std::optional<std::uint64_t> bitsOf(const Module& module, SpvId scalarType, Special special) {
  const Definition type = module.definitionOf(scalarType);
  if (special != Special::One) {
    const bool hasZero = type.op() != Op::TypeFloat || type.size() == 3;
    return hasZero ? std::optional(special == Special::Zero ? 0 : lowBits(type.word(2))) : std::nullopt;
  }
  if (type.op() != Op::TypeFloat) {
    return 1;
  }
  const Scalar scalar = type.word(2) == 16 ? Scalar::Float16 : type.word(2) == 32 ? Scalar::Float : Scalar::Double;
  return type.size() == 3 ? std::optional(encodeComponent(Component::ofFloat(1), scalar)) : std::nullopt;
}

SpvId uniformConstant(Module& module, SpvId type, std::uint64_t bits) {
  const SpvId scalar = module.scalarConstant(module.scalarOf(type), bits);
  OperandList parts;
  for (Word count = module.partCount(type); count > 0; --count) {
    parts.add(scalar);
  }
  return module.isScalar(type) ? scalar : module.compositeConstant(type, parts);
}

}  // namespace

std::optional<std::uint64_t> Folder::uniformBitsOf(SpvId value) const {
  if (module_.opOf(value) == Op::ConstantComposite && isVector(module_.typeOf(value))) {
    const Operands parts = module_.operandsOf(value);
    return std::ranges::count(parts, parts[0]) == std::ssize(parts) ? uniformBitsOf(parts[0].id()) : std::nullopt;
  }
  const std::optional<std::uint64_t> bits = module_.constantBits(value);
  const Definition type = module_.definitionOf(module_.typeOf(value));
  return bits && type.op() != Op::TypeBool ? std::optional(*bits & lowBits(type.word(2))) : bits;
}

bool Folder::mayRearrange(const Computation& computation) const {
  const auto isFloat = [&](SpvId type) { return module_.opOf(module_.scalarOf(type)) == Op::TypeFloat; };
  if (options_.changesFloats) {
    return !computation.flags.has(InstFlag::NoContraction);
  }
  return !isFloat(computation.type) &&
         !(computation.operands.back().isId() && isFloat(typeOf(computation.operands.back().id())));
}

SpvId Folder::foldArithmetic(const Computation& computation) {
  const bool isOrdinary = module_.isScalar(computation.type) || isVector(computation.type);
  if (computation.op == Op::CopyLogical) {
    const SpvId original = opOf(computation[0]) == Op::CopyLogical ? operandOf(computation[0]) : computation[0];
    return typeOf(original) == computation.type ? original : SpvId();
  }
  if (!isOrdinary || computation.operands.empty() || !mayRearrange(computation)) {
    return {};
  }
  if (computation.operands.size() == 1) {
    return foldUnary(computation);
  }
  if (computation.operands.size() != 2 || !computation.operands[1].isId()) {
    return {};
  }
  for (const auto rule : {&Folder::foldIdentity, &Folder::foldNestedConstants, &Folder::foldNegatedOperand,
                          &Folder::foldSelectedConstants}) {
    if (const SpvId folded = (this->*rule)(computation)) {
      return folded;
    }
  }
  return {};
}

SpvId Folder::foldIdentity(const Computation& computation) {
  const std::optional<std::uint64_t> bits = uniformBitsOf(computation[1]);
  if (!bits && computation[0] != computation[1]) {
    return {};
  }
  for (const Identity& identity : kIdentities) {
    if (identity.op != computation.op) {
      continue;
    }
    const bool applies =
        identity.second == Special::SameOperand
            ? computation[0] == computation[1]
            : bits && bits == bitsOf(module_, module_.scalarOf(typeOf(computation[1])), identity.second);
    if (applies && identity.result >= Becomes::Zero) {
      return uniformConstant(module_, computation.type, identity.result == Becomes::True ? 1 : 0);
    }
    // An integer instruction may give another signedness than its operands have.
    if (const SpvId same = computation[identity.result == Becomes::First ? 0 : 1];
        applies && typeOf(same) == computation.type) {
      return same;
    }
  }
  return {};
}

/// `(x + 1) + 2` is `x + 3`, for integers.
SpvId Folder::foldNestedConstants(const Computation& computation) {
  const Op op = computation.op;
  const bool isAssociative = op == Op::IAdd || op == Op::IMul || (op >= Op::BitwiseOr && op <= Op::BitwiseAnd);
  if (!isAssociative || opOf(computation[0]) != op || !module_.isKnown(computation[1])) {
    return {};
  }
  const SpvId both = evaluate(module_, op, computation.type, {operandOf(computation[0], 1), computation[1]});
  return both ? make({op, computation.type, {operandOf(computation[0]), both}, computation.flags}) : SpvId();
}

SpvId Folder::foldUnary(const Computation& computation) {
  const Op op = computation.op;
  const SpvId operand = computation[0];
  if (op == Op::CopyObject) {
    return computation.flags.has(InstFlag::NonUniform) ? SpvId() : operand;
  }
  const bool undoesItself =
      op == Op::FNegate || op == Op::SNegate || op == Op::Not || op == Op::LogicalNot || op == Op::Bitcast;
  if (undoesItself && opOf(operand) == op && typeOf(operandOf(operand)) == computation.type) {
    return operandOf(operand);
  }
  if (op == Op::Bitcast && opOf(operand) == op && !module_.isPointer(typeOf(operand))) {
    return make({op, computation.type, {operandOf(operand)}, computation.flags});
  }
  for (const auto& [one, other] : op == Op::LogicalNot ? std::span(kOpposites) : std::span(kOpposites).first(0)) {
    if (opOf(operand) == one || opOf(operand) == other) {
      return make({opOf(operand) == one ? other : one, computation.type, operandsOf(operand),
                   builder_.function()[operand].flags});
    }
  }
  return {};
}

/// `x + -y` is `x - y`, and the reverse.
SpvId Folder::foldNegatedOperand(const Computation& computation) {
  constexpr auto kSums =
      std::to_array<std::array<Op, 3>>({{Op::FAdd, Op::FSub, Op::FNegate}, {Op::IAdd, Op::ISub, Op::SNegate}});
  for (const auto& [add, subtract, negate] : kSums) {
    if ((computation.op == add || computation.op == subtract) && opOf(computation[1]) == negate) {
      return make({computation.op == add ? subtract : add,
                   computation.type,
                   {computation[0], operandOf(computation[1])},
                   computation.flags});
    }
    if (computation.op == add && opOf(computation[0]) == negate) {
      return make({subtract, computation.type, {computation[1], operandOf(computation[0])}, computation.flags});
    }
  }
  return {};
}

/// `(c ? 1 : 0) != 0` is `c`, which is how a `bool` comes back from a number, and `(c ? 1 : 0) << 3` is `c ? 8 : 0`.
SpvId Folder::foldSelectedConstants(const Computation& computation) {
  if (opOf(computation[0]) != Op::Select || !isComponentWise(module_, computation.op, computation.operands) ||
      module_.partCount(typeOf(operandOf(computation[0]))) != module_.partCount(computation.type)) {
    return {};
  }
  const SpvId ifTrue =
      evaluate(module_, computation.op, computation.type, {operandOf(computation[0], 1), computation[1]});
  const SpvId ifFalse =
      evaluate(module_, computation.op, computation.type, {operandOf(computation[0], 2), computation[1]});
  return ifTrue && ifFalse
             ? make({Op::Select, computation.type, {operandOf(computation[0]), ifTrue, ifFalse}, computation.flags})
             : SpvId();
}

SpvId Folder::foldSelect(const Computation& computation) {
  const auto [condition, ifTrue, ifFalse] = std::array{computation[0], computation[1], computation[2]};
  if (const std::optional<std::uint64_t> known = uniformBitsOf(condition)) {
    return *known != 0 ? ifTrue : ifFalse;
  }
  if (ifTrue == ifFalse || isUndefined(ifFalse) || isUndefined(ifTrue)) {
    return isUndefined(ifTrue) ? ifFalse : ifTrue;
  }
  if (opOf(condition) == Op::LogicalNot) {
    return make({Op::Select, computation.type, {operandOf(condition), ifFalse, ifTrue}, computation.flags});
  }
  if (typeOf(condition) != computation.type) {
    return {};
  }
  if (uniformBitsOf(ifFalse) == 0 || ifFalse == condition) {
    return make({Op::LogicalAnd, computation.type, {condition, ifTrue}});
  }
  if (uniformBitsOf(ifTrue) == 1 || ifTrue == condition) {
    return make({Op::LogicalOr, computation.type, {condition, ifFalse}});
  }
  const bool inverts = uniformBitsOf(ifTrue) == 0 && uniformBitsOf(ifFalse) == 1;
  return inverts ? make({Op::LogicalNot, computation.type, {condition}}) : SpvId();
}

}  // namespace shaderd::spirv
