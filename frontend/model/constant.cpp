#include "frontend/model/constant.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

namespace shaderd {
namespace {

constexpr int kDoubleFractionBits = std::numeric_limits<double>::digits - 1;

/// A binary floating-point format narrower than `double`.
struct SmallFloat {
  int exponentBits;
  int fractionBits;
  bool hasInfinity;

  int bias() const { return (1 << (exponentBits - 1)) - 1; }
  std::uint64_t signBit() const { return std::uint64_t{1} << (exponentBits + fractionBits); }
  std::uint64_t fractionMask() const { return (std::uint64_t{1} << fractionBits) - 1; }
  std::uint64_t notANumber() const { return signBit() - 1; }
  std::uint64_t overflow() const { return hasInfinity ? signBit() - (std::uint64_t{1} << fractionBits) : notANumber(); }
  bool isNan(std::uint64_t bits) const {
    const std::uint64_t magnitude = bits & (signBit() - 1);
    return hasInfinity ? magnitude > overflow() : magnitude == notANumber();
  }
};

constexpr SmallFloat kSinglePrecision{8, 23, true};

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

// A NaN keeps its sign and its payload, since shaders carry other data in the bits of floats. The processor's own
// conversions would make a signalling NaN quiet.

std::uint64_t encodeNan(Component value, SmallFloat format) {
  const std::uint64_t sign = value.asSigned() < 0 ? format.signBit() : 0;
  const std::uint64_t payload = value.bits >> (kDoubleFractionBits - format.fractionBits) & format.fractionMask();
  const std::uint64_t quietBit = std::uint64_t{1} << (format.fractionBits - 1);
  // With no payload left, the bits would be those of an infinity.
  return sign | format.overflow() | (payload != 0 ? payload : quietBit);
}

Component decodeNan(std::uint64_t bits, SmallFloat format) {
  const double infinity = std::numeric_limits<double>::infinity();
  const Component signAndExponent = Component::ofFloat((bits & format.signBit()) != 0 ? -infinity : infinity);
  return {signAndExponent.bits | (bits & format.fractionMask()) << (kDoubleFractionBits - format.fractionBits)};
}

std::uint64_t encodeSmallFloat(double value, SmallFloat format) {
  assert(!std::isnan(value));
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
  assert(!format.isNan(bits));
  const double sign = (bits & format.signBit()) != 0 ? -1.0 : 1.0;
  const std::uint64_t magnitude = bits & (format.signBit() - 1);
  if (magnitude == format.overflow()) {
    return sign * std::numeric_limits<double>::infinity();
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
  if (isFloat(scalar) && width == 32 && !std::isnan(value.asFloat())) {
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
  const std::optional<SmallFloat> format = smallFloatOf(scalar);
  if (std::isnan(value.asFloat())) {
    return encodeNan(value, format.value_or(kSinglePrecision));
  }
  if (format) {
    return encodeSmallFloat(value.asFloat(), *format);
  }
  return std::bit_cast<std::uint32_t>(static_cast<float>(value.asFloat()));
}

Component decodeComponent(std::uint64_t bits, Scalar scalar) {
  if (!isFloat(scalar) || widthOf(scalar) == 64) {
    return fit({bits}, scalar);
  }
  const std::optional<SmallFloat> format = smallFloatOf(scalar);
  if (const SmallFloat encoding = format.value_or(kSinglePrecision); encoding.isNan(bits)) {
    return decodeNan(bits, encoding);
  }
  if (format) {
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
  hasSpecialized_ = true;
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
