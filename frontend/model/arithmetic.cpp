#include "frontend/model/arithmetic.h"

#include <cmath>
#include <compare>

namespace shaderd {
namespace {

std::partial_ordering compareComponents(Component left, Component right, Scalar scalar) {
  if (isFloat(scalar)) {
    return left.asFloat() <=> right.asFloat();
  }
  return isSigned(scalar) ? left.asSigned() <=> right.asSigned() : left.bits <=> right.bits;
}

bool satisfiesComparison(Operator operation, std::partial_ordering order) {
  switch (operation) {
    case Operator::Less:
      return std::is_lt(order);
    case Operator::LessEqual:
      return std::is_lteq(order);
    case Operator::Greater:
      return std::is_gt(order);
    case Operator::GreaterEqual:
      return std::is_gteq(order);
    case Operator::Equal:
    case Operator::AllEqual:
      return std::is_eq(order);
    default:
      return !std::is_eq(order);
  }
}

double applyToFloats(Operator operation, double left, double right) {
  switch (operation) {
    case Operator::Add:
      return left + right;
    case Operator::Subtract:
      return left - right;
    case Operator::Divide:
      return left / right;
    case Operator::Remainder:
      return std::fmod(left, right);
    case Operator::Modulo:
      return left - right * std::floor(left / right);
    default:
      return left * right;
  }
}

std::uint64_t divideIntegers(Operator operation, Component left, Component right, Scalar scalar) {
  const bool wantsQuotient = operation == Operator::Divide;
  if (right.bits == 0) {
    const std::uint64_t largest = UINT64_MAX >> (64 - widthOf(scalar) + (isSigned(scalar) ? 1 : 0));
    return wantsQuotient ? largest : left.bits;
  }
  if (!isSigned(scalar)) {
    return wantsQuotient ? left.bits / right.bits : left.bits % right.bits;
  }
  if (right.asSigned() == -1) {
    return wantsQuotient ? 0 - left.bits : 0;
  }
  // GLSL leaves `%` of negative numbers undefined, and its compilers fold it as C does.
  return static_cast<std::uint64_t>(wantsQuotient ? left.asSigned() / right.asSigned()
                                                  : left.asSigned() % right.asSigned());
}

std::uint64_t applyToIntegers(Operator operation, Component left, Component right, Scalar scalar) {
  const std::uint64_t distance = right.bits & (isLiteral(scalar) ? 63 : widthOf(scalar) - 1);
  switch (operation) {
    case Operator::Add:
      return left.bits + right.bits;
    case Operator::Subtract:
      return left.bits - right.bits;
    case Operator::Divide:
    case Operator::Remainder:
    case Operator::Modulo:
      return divideIntegers(operation, left, right, scalar);
    case Operator::ShiftLeft:
      return left.bits << distance;
    case Operator::ShiftRight:
      return isSigned(scalar) ? static_cast<std::uint64_t>(left.asSigned() >> distance) : left.bits >> distance;
    case Operator::BitAnd:
      return left.bits & right.bits;
    case Operator::BitOr:
      return left.bits | right.bits;
    case Operator::BitXor:
      return left.bits ^ right.bits;
    case Operator::LogicalAnd:
      return Component::ofBool(left.asBool() && right.asBool()).bits;
    case Operator::LogicalOr:
      return Component::ofBool(left.asBool() || right.asBool()).bits;
    case Operator::LogicalXor:
      return Component::ofBool(left.asBool() != right.asBool()).bits;
    default:
      return left.bits * right.bits;
  }
}

}  // namespace

Component applyUnary(Operator operation, Component operand, Scalar scalar) {
  switch (operation) {
    case Operator::Negate:
      return isFloat(scalar) ? Component::ofFloat(-operand.asFloat()) : fit({0 - operand.bits}, scalar);
    case Operator::LogicalNot:
      return Component::ofBool(!operand.asBool());
    case Operator::BitNot:
      return fit({~operand.bits}, scalar);
    default:
      return operand;
  }
}

Component applyBinary(Operator operation, Component left, Component right, Scalar scalar) {
  if (isComparison(operation)) {
    return Component::ofBool(satisfiesComparison(operation, compareComponents(left, right, scalar)));
  }
  if (isFloat(scalar)) {
    return fit(Component::ofFloat(applyToFloats(operation, left.asFloat(), right.asFloat())), scalar);
  }
  return fit({applyToIntegers(operation, left, right, scalar)}, scalar);
}

}  // namespace shaderd
