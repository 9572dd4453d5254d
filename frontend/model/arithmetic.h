// Operators on single constant components.
#pragma once

#include "frontend/model/constant.h"

namespace shaderd {

/// A mask of the lowest `count` bits.
inline std::uint64_t lowBits(std::uint64_t count) {
  return count >= 64 ? ~0ULL : (1ULL << count) - 1;
}

/// Reads `value`, which has only its lowest `count` bits, as a signed number.
inline std::int64_t extendSign(std::uint64_t value, std::uint64_t count) {
  const bool isNegative = count != 0 && count <= 64 && ((value >> (count - 1)) & 1) != 0;
  return static_cast<std::int64_t>(isNegative ? value | ~lowBits(count) : value);
}

/// `scalar` is the operand's type.
Component applyUnary(Operator operation, Component operand, Scalar scalar);

/// `scalar` is the left operand's type. What the languages leave undefined, such as dividing by zero, gets some value.
Component applyBinary(Operator operation, Component left, Component right, Scalar scalar);

}  // namespace shaderd
