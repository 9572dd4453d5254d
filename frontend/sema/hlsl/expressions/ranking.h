// Which implicit conversions exist, what each costs, and the type in which two operands meet.
#pragma once

#include <optional>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// An intrinsic's overloads are never ambiguous for a literal, and never trade a float for an integer.
enum class Ranking : std::uint8_t { Functions, Intrinsics };

/// Nothing if there is no implicit conversion. An overload's costs add up, and the lowest sum wins.
std::optional<ConversionCost> rankConversion(Checker& checker, TypeId from, TypeId to, Ranking ranking);

/// How many steps of inheritance lead from `derived` to `base`; zero if none do.
unsigned distanceToBase(const TypeTable& types, TypeId derived, TypeId base);

/// Whether one scalar, vector or matrix converts to another, be it implicitly or by a cast.
bool isReshapable(const TypeTable& types, const Type& from, const Type& to);

/// The usual arithmetic conversions.
Scalar commonScalar(Scalar left, Scalar right);
/// The one of two numeric types whose shape both take, or no id.
TypeId commonShape(const TypeTable& types, TypeId left, TypeId right);

/// Orders the types of one class by what they can hold. A literal is lowest.
unsigned precisionOf(Scalar scalar);
/// The type that a literal takes when nothing decides; any other as it is.
Scalar withoutLiteral(Scalar scalar);
TypeId withoutLiteral(const TypeTable& types, TypeId type);

/// A numeric type or an unscoped enum: what takes part in arithmetic.
inline bool isArithmetic(const Type& type) {
  return type.isNumeric() || (type.kind == TypeKind::Enum && !type.flags.has(TypeFlag::Scoped));
}

}  // namespace shaderd::hlsl
