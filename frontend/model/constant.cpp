#include "frontend/model/constant.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace shaderd {
namespace {

/// A binary floating-point format narrower than `float`.
struct SmallFloat {
  int exponentBits;
  int fractionBits;
  bool hasInfinity;

  int bias() const { return (1 << (exponentBits - 1)) - 1; }
  std::uint64_t signBit() const { return std::uint64_t{1} << (exponentBits + fractionBits); }
  std::uint64_t notANumber() const { return signBit() - 1; }
  std::uint64_t overflow() const { return hasInfinity ? signBit() - (std::uint64_t{1} << fractionBits) : notANumber(); }
};

std::optional<SmallFloat> smallFloatOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::Float16:
      return SmallFloat{5, 10, true};
    case Scalar::BFloat16:
      return SmallFloat{8, 7, true};
    case Scalar::FloatE5M2:
      return SmallFloat{5, 2, true};
    case Scalar::FloatE4M3:
      return SmallFloat{4, 3, false};
    default:
      return std::nullopt;
  }
}

std::uint64_t encodeSmallFloat(double value, SmallFloat format) {
  if (std::isnan(value)) {
    return format.notANumber();
  }
  const std::uint64_t sign = std::signbit(value) ? format.signBit() : 0;
  if (std::isinf(value)) {
    return sign | format.overflow();
  }
  const int exponent = std::max(std::ilogb(value), 1 - format.bias());
  // The significand's leading one carries into the exponent field, which also makes subnormals come out right.
  const auto significand =
      static_cast<std::uint64_t>(std::nearbyint(std::ldexp(std::abs(value), format.fractionBits - exponent)));
  const auto exponentField = static_cast<std::uint64_t>(exponent + format.bias() - 1);
  return sign | std::min((exponentField << format.fractionBits) + significand, format.overflow());
}

double decodeSmallFloat(std::uint64_t bits, SmallFloat format) {
  const double sign = (bits & format.signBit()) != 0 ? -1.0 : 1.0;
  const std::uint64_t magnitude = bits & (format.signBit() - 1);
  if (magnitude >= format.overflow()) {
    const bool isInfinite = format.hasInfinity && magnitude == format.overflow();
    return isInfinite ? sign * std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  }
  const auto exponentField = static_cast<int>(magnitude >> format.fractionBits);
  const std::uint64_t one = std::uint64_t{1} << format.fractionBits;
  const std::uint64_t significand = (magnitude & (one - 1)) + (exponentField > 0 ? one : 0);
  const int exponent = std::max(exponentField, 1) - format.bias() - format.fractionBits;
  return sign * std::ldexp(static_cast<double>(significand), exponent);
}

/// Rounds towards zero, and saturates where the languages leave the result undefined.
std::uint64_t truncateToInteger(double value, Scalar to) {
  constexpr double kTwoToThe63 = 9223372036854775808.0;
  if (std::isnan(value)) {
    return 0;
  }
  if (value >= kTwoToThe63) {
    if (isSigned(to)) {
      return INT64_MAX;
    }
    return value >= 2 * kTwoToThe63 ? UINT64_MAX : static_cast<std::uint64_t>(value);
  }
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::max(value, -kTwoToThe63)));
}

Fingerprint constantKey(TypeId type, std::span<const Component> components) {
  Hasher hasher;
  hasher.add(type);
  for (const Component component : components) {
    hasher.add(component);
  }
  return hasher.result();
}

}  // namespace

Component fit(Component value, Scalar scalar) {
  const unsigned width = widthOf(scalar);
  if (scalar == Scalar::Bool) {
    return Component::ofBool(value.asBool());
  }
  if (width == 64 || isLiteral(scalar)) {
    return value;
  }
  if (isFloat(scalar) && width == 32) {
    return Component::ofFloat(static_cast<float>(value.asFloat()));
  }
  if (isFloat(scalar)) {
    return decodeComponent(encodeComponent(value, scalar), scalar);
  }
  const std::uint64_t atTop = value.bits << (64 - width);
  return isSigned(scalar) ? Component::ofInteger(static_cast<std::int64_t>(atTop) >> (64 - width))
                          : Component{atTop >> (64 - width)};
}

Component convertComponent(Component value, Scalar from, Scalar to) {
  if (isFloat(from) == isFloat(to)) {
    return fit(value, to);
  }
  if (isFloat(to)) {
    const double number = isSigned(from) ? static_cast<double>(value.asSigned()) : static_cast<double>(value.bits);
    return fit(Component::ofFloat(number), to);
  }
  if (to == Scalar::Bool) {
    return Component::ofBool(value.asFloat() != 0);
  }
  return fit({truncateToInteger(value.asFloat(), to)}, to);
}

std::uint64_t encodeComponent(Component value, Scalar scalar) {
  const unsigned width = widthOf(scalar);
  if (width == 64) {
    return value.bits;
  }
  if (!isFloat(scalar)) {
    return value.bits & ((std::uint64_t{1} << width) - 1);
  }
  if (const std::optional<SmallFloat> format = smallFloatOf(scalar)) {
    return encodeSmallFloat(value.asFloat(), *format);
  }
  return std::bit_cast<std::uint32_t>(static_cast<float>(value.asFloat()));
}

Component decodeComponent(std::uint64_t bits, Scalar scalar) {
  if (!isFloat(scalar) || widthOf(scalar) == 64) {
    return fit({bits}, scalar);
  }
  if (const std::optional<SmallFloat> format = smallFloatOf(scalar)) {
    return Component::ofFloat(decodeSmallFloat(bits, *format));
  }
  return Component::ofFloat(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

ConstantId ConstantTable::intern(TypeId type, std::span<const Component> components) const {
  const auto isEqual = [&](const Constant& known) {
    return known.type == type && !known.specialization && std::ranges::equal(known.components, components);
  };
  return constants_.intern(constantKey(type, components), isEqual, [&] {
    return Constant{type, {components.begin(), components.end()}};
  });
}

ConstantId ConstantTable::intern(TypeId type, std::span<const Component> defaults,
                                 Specialization specialization) const {
  const auto isEqual = [&](const Constant& known) {
    return known.type == type && known.specialization == specialization &&
           std::ranges::equal(known.components, defaults);
  };
  return constants_.intern(fingerprintOf(constantKey(type, defaults), specialization), isEqual, [&] {
    return Constant{type, {defaults.begin(), defaults.end()}, std::move(specialization)};
  });
}

ConstantId ConstantTable::integer(std::int64_t value, Scalar scalar) const {
  const Component component = fit(Component::ofInteger(value), scalar);
  return intern(scalarType(scalar), {&component, 1});
}

ConstantId ConstantTable::floating(double value, Scalar scalar) const {
  const Component component = fit(Component::ofFloat(value), scalar);
  return intern(scalarType(scalar), {&component, 1});
}

ConstantId ConstantTable::string(Name text) const {
  const Component component{text.index()};
  return intern(kStringType, {&component, 1});
}

}  // namespace shaderd
