#include "frontend/sema/hlsl/expressions/ranking.h"

#include <algorithm>
#include <vector>

#include "frontend/sema/hlsl/rules.h"
#include "frontend/support/limits.h"

namespace shaderd::hlsl {
namespace {

/// From the cheapest to the dearest. One conversion of a tier outweighs any number of those before it.
enum class Tier : std::uint8_t { TieBreak, Splat, Widening, Narrowing, SignChange, ClassChange, Loss, Truncation };

constexpr ConversionCost costOf(Tier tier, std::uint32_t weight = 1) {
  constexpr unsigned kBitsPerTier = 8;
  return ConversionCost{weight} << (kBitsPerTier * static_cast<unsigned>(tier));
}

bool isPacked(Scalar scalar) {
  return scalar == Scalar::PackedInt8 || scalar == Scalar::PackedUint8;
}

/// A matrix with one row or one column, which is as good as a vector.
bool isLine(const TypeTable& types, const Type& matrix) {
  return matrix.count == 1 || types[matrix.element].count == 1;
}

ConversionCost rankClassChange(const Type& from, Scalar to, Ranking ranking) {
  const bool losesValue = to == Scalar::Bool || isFloat(from.scalar);
  if (ranking == Ranking::Intrinsics) {
    const bool isUsual = to == Scalar::Float || to == Scalar::Int;
    return costOf(losesValue ? Tier::Loss : Tier::ClassChange) + costOf(Tier::TieBreak, isUsual ? 0 : 1);
  }
  constexpr std::uint32_t kLargestMatrix = 16;
  return costOf(Tier::ClassChange, std::min(from.componentCount, kLargestMatrix)) +
         costOf(Tier::TieBreak, losesValue ? 1 : 0);
}

ConversionCost rankComponents(const Type& from, Scalar to, Ranking ranking) {
  if (from.scalar == to) {
    return from.kind == TypeKind::Enum ? costOf(Tier::TieBreak) : 0;
  }
  if (isFloat(from.scalar) != isFloat(to) || from.scalar == Scalar::Bool || to == Scalar::Bool) {
    return rankClassChange(from, to, ranking);
  }
  const unsigned had = precisionOf(withoutLiteral(from.scalar));
  const unsigned gets = precisionOf(to);
  const bool breaksTie = gets != had && (ranking == Ranking::Intrinsics || !isLiteral(from.scalar));
  const unsigned distance = breaksTie ? std::max(had, gets) - std::min(had, gets) : 0;
  const ConversionCost resizing = costOf(gets < had ? Tier::Narrowing : Tier::Widening);
  const bool changesSign = isUnsigned(from.scalar) != isUnsigned(to);
  return resizing + costOf(Tier::SignChange, changesSign ? 1 : 0) + costOf(Tier::TieBreak, distance);
}

ConversionCost rankShape(const Type& from, const Type& to) {
  if (from.componentCount != to.componentCount) {
    return costOf(from.componentCount > to.componentCount ? Tier::Truncation : Tier::Splat);
  }
  return from.kind == to.kind ? 0 : costOf(Tier::TieBreak);
}

/// Arrays and structs convert to whatever flattens to the very same types. HLSL 2021 ends that for named structs.
bool isLayoutIdentical(Checker& checker, TypeId from, TypeId to) {
  const Type& source = checker.types[from];
  const Type& target = checker.types[to];
  const bool isStrict = hasYear(checker, 2021) && (source.name || target.name);
  const auto takesPart = [&](const Type& type) { return type.isArray() || (type.isStruct() && !isStrict); };
  if (!takesPart(source) || !takesPart(target) || source.componentCount != target.componentCount ||
      source.isUnsizedArray() || source.componentCount > limits::kConstantComponents) {
    return false;
  }
  const Type& sourceElement = checker.types[checker.types.innermost(from)];
  const Type& targetElement = checker.types[checker.types.innermost(to)];
  if (source.componentCount > 0 && sourceElement.isNumeric() && targetElement.isNumeric()) {
    return sourceElement.scalar == targetElement.scalar;
  }
  std::vector<TypeId> sourceLeaves;
  std::vector<TypeId> targetLeaves;
  checker.types.flatten(from, sourceLeaves);
  checker.types.flatten(to, targetLeaves);
  return sourceLeaves == targetLeaves;
}

Scalar integerOf(unsigned precision, bool hasNoSign) {
  for (const Scalar scalar : {Scalar::Min16Int, Scalar::Min16Uint, Scalar::Int16, Scalar::Uint16, Scalar::Int,
                              Scalar::Uint, Scalar::Int64, Scalar::Uint64}) {
    if (precisionOf(scalar) >= precision && isUnsigned(scalar) == hasNoSign) {
      return scalar;
    }
  }
  return Scalar::Int;
}

}  // namespace

std::optional<ConversionCost> rankConversion(Checker& checker, TypeId from, TypeId to, Ranking ranking) {
  const Type& source = checker.types[from];
  const Type& target = checker.types[to];
  if (isArithmetic(source) && target.isNumeric()) {
    if (!isReshapable(checker.types, source, target)) {
      return std::nullopt;
    }
    return rankComponents(source, target.scalar, ranking) + rankShape(source, target);
  }
  if (source.isObject()) {
    return isObjectConvertible(checker, from, to) ? std::optional(costOf(Tier::ClassChange)) : std::nullopt;
  }
  if (const unsigned distance = distanceToBase(checker.types, from, to)) {
    return costOf(Tier::Widening, distance);
  }
  const bool isEitherOpen = target.isUnsizedArray() || (source.isUnsizedArray() && source.holdsObject);
  if (source.isArray() && target.isArray() && isEitherOpen && source.element == target.element) {
    return costOf(Tier::Widening);
  }
  return isLayoutIdentical(checker, from, to) ? std::optional(costOf(Tier::ClassChange)) : std::nullopt;
}

unsigned distanceToBase(const TypeTable& types, TypeId derived, TypeId base) {
  unsigned distance = 0;
  for (TypeId at = derived; at != base; at = types[at].base()) {
    if (!types[at].base()) {
      return 0;
    }
    ++distance;
  }
  return distance;
}

bool isReshapable(const TypeTable& types, const Type& from, const Type& to) {
  if (from.componentCount == 1 || to.componentCount == 1) {
    return true;
  }
  if (from.isMatrix() && to.isMatrix()) {
    return from.count >= to.count && types[from.element].count >= types[to.element].count;
  }
  if (from.componentCount <= to.componentCount) {
    return from.componentCount == to.componentCount;
  }
  return (!from.isMatrix() || isLine(types, from)) && (!to.isMatrix() || isLine(types, to));
}

Scalar commonScalar(Scalar left, Scalar right) {
  if (isPacked(left) || isPacked(right)) {
    return commonScalar(isPacked(left) ? Scalar::Uint : left, isPacked(right) ? Scalar::Uint : right);
  }
  if (left == right) {
    return left;
  }
  if (left == Scalar::Bool || right == Scalar::Bool) {
    return withoutLiteral(left == Scalar::Bool ? right : left);
  }
  if (isFloat(left) != isFloat(right)) {
    const Scalar floating = isFloat(left) ? left : right;
    return isLiteral(left) && isLiteral(right) ? floating : withoutLiteral(floating);
  }
  const Scalar wider = precisionOf(left) >= precisionOf(right) ? left : right;
  if (isFloat(wider) || isUnsigned(left) == isUnsigned(right)) {
    return wider;
  }
  return integerOf(precisionOf(wider), true);
}

TypeId commonShape(const TypeTable& types, TypeId left, TypeId right) {
  const Type& first = types[left];
  const Type& second = types[right];
  if (first.isScalar() || (first.componentCount == 1 && second.componentCount > 1)) {
    return right;
  }
  if (isReshapable(types, second, first)) {
    return left;
  }
  return isReshapable(types, first, second) ? right : TypeId();
}

unsigned precisionOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::LiteralInt:
    case Scalar::LiteralFloat:
    case Scalar::Bool:
      return 0;
    case Scalar::Min10Float:
    case Scalar::Min12Int:
      return 1;
    case Scalar::Min16Float:
    case Scalar::Min16Int:
    case Scalar::Min16Uint:
      return 2;
    case Scalar::Half:
      return 4;
    default:
      return widthOf(scalar) < 32 ? 3 : 4 + widthOf(scalar) / 32;
  }
}

Scalar withoutLiteral(Scalar scalar) {
  if (!isLiteral(scalar)) {
    return scalar;
  }
  return isFloat(scalar) ? Scalar::Float : Scalar::Int;
}

TypeId withoutLiteral(const TypeTable& types, TypeId type) {
  const Type& whole = types[type];
  return whole.isNumeric() && isLiteral(whole.scalar) ? types.withScalar(type, withoutLiteral(whole.scalar)) : type;
}

}  // namespace shaderd::hlsl
