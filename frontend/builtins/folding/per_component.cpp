// Folds the instructions that work on each component alone.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "frontend/builtins/folding/instructions.h"
#include "frontend/model/arithmetic.h"

namespace shaderd::builtins {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

/// Adding a half first could round twice.
double roundHalfUp(double value) {
  const double below = std::floor(value);
  return value - below >= 0.5 ? below + 1 : below;
}

/// The components of the operands at one index.
class Lane {
 public:
  Lane(std::span<const Known> operands, std::size_t index) : operands_(operands), index_(index) {}

  Component operator[](std::size_t operand) const { return of(operand).at(index_); }
  /// A NaN is made quiet, since `std::fmin` and its like prefer a number only to a quiet one.
  double real(std::size_t operand) const {
    const double value = (*this)[operand].asFloat();
    return std::isnan(value) ? value + value : value;
  }
  /// The operand's bits without a sign, and with one, whatever its type says.
  std::uint64_t bits(std::size_t operand) const { return (*this)[operand].bits & lowBits(width(operand)); }
  std::int64_t whole(std::size_t operand) const { return extendSign(bits(operand), width(operand)); }
  unsigned width(std::size_t operand) const { return widthOf(of(operand).type->scalar); }
  /// To the precision of the first operand.
  double rounded(double value) const { return fit(Component::ofFloat(value), of(0).type->scalar).asFloat(); }

 private:
  const Known& of(std::size_t operand) const { return operands_[std::min(operand, operands_.size() - 1)]; }

  std::span<const Known> operands_;
  std::size_t index_;
};

/// With more precision, the quotient of `mod(1.0, 0.1)` would stay below ten.
double modulo(const Lane& in) {
  return in.real(0) - in.rounded(in.real(1) * std::floor(in.rounded(in.real(0) / in.real(1))));
}

template <typename Result>
struct Fold {
  std::string_view instruction;
  Result (*apply)(const Lane&);
};

/// Unlike `std::clamp`, defined for bounds in the wrong order.
template <typename T>
T limit(T value, T low, T high) {
  return std::min(std::max(value, low), high);
}

template <typename T>
int signOf(T value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

double smoothStep(const Lane& in) {
  const double position = limit((in.real(2) - in.real(0)) / (in.real(1) - in.real(0)), 0.0, 1.0);
  return position * position * (3 - 2 * position);
}

double scaleByPowerOfTwo(const Lane& in) {
  constexpr std::int64_t kBeyondAnyFloat = 4096;
  return std::ldexp(in.real(0), static_cast<int>(limit(in.whole(1), -kBeyondAnyFloat, kBeyondAnyFloat)));
}

std::uint64_t shiftAmount(const Lane& in, std::size_t operand) {
  return in.bits(operand) % 64;
}

std::uint64_t extractField(const Lane& in) {
  return (in.bits(0) >> shiftAmount(in, 1)) & lowBits(in.bits(2));
}

std::uint64_t insertField(const Lane& in) {
  const std::uint64_t field = lowBits(in.bits(3)) << shiftAmount(in, 2);
  return (in.bits(0) & ~field) | ((in.bits(1) << shiftAmount(in, 2)) & field);
}

std::uint64_t reverseBits(const Lane& in) {
  std::uint64_t reversed = 0;
  for (unsigned bit = 0; bit < in.width(0); ++bit) {
    reversed = (reversed << 1) | ((in.bits(0) >> bit) & 1);
  }
  return reversed;
}

/// -1 for zero.
std::int64_t highestBit(std::uint64_t bits) {
  return static_cast<std::int64_t>(std::bit_width(bits)) - 1;
}

double derivative(const Lane& /*in*/) {
  return 0;
}

constexpr auto kRealFolds = std::to_array<Fold<double>>({
    {"OpFAdd", [](const Lane& in) { return in.real(0) + in.real(1); }},
    {"OpFSub", [](const Lane& in) { return in.real(0) - in.real(1); }},
    {"OpFMul", [](const Lane& in) { return in.real(0) * in.real(1); }},
    {"OpVectorTimesScalar", [](const Lane& in) { return in.real(0) * in.real(1); }},
    {"OpMatrixTimesScalar", [](const Lane& in) { return in.real(0) * in.real(1); }},
    {"OpFDiv", [](const Lane& in) { return in.real(0) / in.real(1); }},
    {"OpFNegate", [](const Lane& in) { return -in.real(0); }},
    {"OpFRem", [](const Lane& in) { return std::fmod(in.real(0), in.real(1)); }},
    {"OpFMod", modulo},
    {"OpDPdx", derivative},
    {"OpDPdxFine", derivative},
    {"OpDPdxCoarse", derivative},
    {"OpDPdy", derivative},
    {"OpDPdyFine", derivative},
    {"OpDPdyCoarse", derivative},
    {"OpFwidth", derivative},
    {"OpFwidthFine", derivative},
    {"OpFwidthCoarse", derivative},
    {"Radians", [](const Lane& in) { return in.real(0) / kDegreesPerRadian; }},
    {"Degrees", [](const Lane& in) { return in.real(0) * kDegreesPerRadian; }},
    {"Sin", [](const Lane& in) { return std::sin(in.real(0)); }},
    {"Cos", [](const Lane& in) { return std::cos(in.real(0)); }},
    {"Tan", [](const Lane& in) { return std::tan(in.real(0)); }},
    {"Asin", [](const Lane& in) { return std::asin(in.real(0)); }},
    {"Acos", [](const Lane& in) { return std::acos(in.real(0)); }},
    {"Atan", [](const Lane& in) { return std::atan(in.real(0)); }},
    {"Atan2", [](const Lane& in) { return std::atan2(in.real(0), in.real(1)); }},
    {"Sinh", [](const Lane& in) { return std::sinh(in.real(0)); }},
    {"Cosh", [](const Lane& in) { return std::cosh(in.real(0)); }},
    {"Tanh", [](const Lane& in) { return std::tanh(in.real(0)); }},
    {"Asinh", [](const Lane& in) { return std::asinh(in.real(0)); }},
    {"Acosh", [](const Lane& in) { return std::acosh(in.real(0)); }},
    {"Atanh", [](const Lane& in) { return std::atanh(in.real(0)); }},
    {"Pow", [](const Lane& in) { return std::pow(in.real(0), in.real(1)); }},
    {"Exp", [](const Lane& in) { return std::exp(in.real(0)); }},
    {"Log", [](const Lane& in) { return std::log(in.real(0)); }},
    {"Exp2", [](const Lane& in) { return std::exp2(in.real(0)); }},
    {"Log2", [](const Lane& in) { return std::log2(in.real(0)); }},
    {"Sqrt", [](const Lane& in) { return std::sqrt(in.real(0)); }},
    {"InverseSqrt", [](const Lane& in) { return 1 / std::sqrt(in.real(0)); }},
    {"FAbs", [](const Lane& in) { return std::fabs(in.real(0)); }},
    {"FSign", [](const Lane& in) -> double { return signOf(in.real(0)); }},
    {"Floor", [](const Lane& in) { return std::floor(in.real(0)); }},
    {"Ceil", [](const Lane& in) { return std::ceil(in.real(0)); }},
    {"Trunc", [](const Lane& in) { return std::trunc(in.real(0)); }},
    {"Round", [](const Lane& in) { return roundHalfUp(in.real(0)); }},
    {"RoundEven", [](const Lane& in) { return std::nearbyint(in.real(0)); }},
    {"Fract", [](const Lane& in) { return in.real(0) - std::floor(in.real(0)); }},
    {"FMin", [](const Lane& in) { return std::min(in.real(0), in.real(1)); }},
    {"FMax", [](const Lane& in) { return std::max(in.real(0), in.real(1)); }},
    {"FClamp", [](const Lane& in) { return limit(in.real(0), in.real(1), in.real(2)); }},
    {"NMin", [](const Lane& in) { return std::fmin(in.real(0), in.real(1)); }},
    {"NMax", [](const Lane& in) { return std::fmax(in.real(0), in.real(1)); }},
    {"NClamp", [](const Lane& in) { return std::fmin(std::fmax(in.real(0), in.real(1)), in.real(2)); }},
    {"FMix", [](const Lane& in) { return in.real(0) * (1 - in.real(2)) + in.real(1) * in.real(2); }},
    {"Step", [](const Lane& in) { return in.real(1) < in.real(0) ? 0.0 : 1.0; }},
    {"SmoothStep", smoothStep},
    {"Fma", [](const Lane& in) { return std::fma(in.real(0), in.real(1), in.real(2)); }},
    {"Ldexp", scaleByPowerOfTwo},
});

constexpr auto kSignedFolds = std::to_array<Fold<std::int64_t>>({
    {"SSign", [](const Lane& in) -> std::int64_t { return signOf(in.whole(0)); }},
    {"SMin", [](const Lane& in) { return std::min(in.whole(0), in.whole(1)); }},
    {"SMax", [](const Lane& in) { return std::max(in.whole(0), in.whole(1)); }},
    {"SClamp", [](const Lane& in) { return limit(in.whole(0), in.whole(1), in.whole(2)); }},
    {"OpShiftRightArithmetic", [](const Lane& in) { return in.whole(0) >> shiftAmount(in, 1); }},
    {"OpBitFieldSExtract", [](const Lane& in) { return extendSign(extractField(in), in.bits(2)); }},
    {"OpBitCount", [](const Lane& in) -> std::int64_t { return std::popcount(in.bits(0)); }},
    {"FindILsb", [](const Lane& in) { return highestBit(in.bits(0) & (0 - in.bits(0))); }},
    {"FindUMsb", [](const Lane& in) { return highestBit(in.bits(0)); }},
    {"FindSMsb", [](const Lane& in) { return highestBit(std::max(in.whole(0), ~in.whole(0))); }},
});

constexpr auto kBitFolds = std::to_array<Fold<std::uint64_t>>({
    {"OpIAdd", [](const Lane& in) { return in.bits(0) + in.bits(1); }},
    {"OpISub", [](const Lane& in) { return in.bits(0) - in.bits(1); }},
    {"OpIMul", [](const Lane& in) { return in.bits(0) * in.bits(1); }},
    {"SAbs", [](const Lane& in) { return in.whole(0) < 0 ? 0 - in.bits(0) : in.bits(0); }},
    {"UMin", [](const Lane& in) { return std::min(in.bits(0), in.bits(1)); }},
    {"UMax", [](const Lane& in) { return std::max(in.bits(0), in.bits(1)); }},
    {"UClamp", [](const Lane& in) { return limit(in.bits(0), in.bits(1), in.bits(2)); }},
    {"OpNot", [](const Lane& in) { return ~in.bits(0); }},
    {"OpBitwiseAnd", [](const Lane& in) { return in.bits(0) & in.bits(1); }},
    {"OpBitwiseOr", [](const Lane& in) { return in.bits(0) | in.bits(1); }},
    {"OpBitwiseXor", [](const Lane& in) { return in.bits(0) ^ in.bits(1); }},
    {"OpShiftLeftLogical", [](const Lane& in) { return in.bits(0) << shiftAmount(in, 1); }},
    {"OpShiftRightLogical", [](const Lane& in) { return in.bits(0) >> shiftAmount(in, 1); }},
    {"OpBitFieldUExtract", extractField},
    {"OpBitFieldInsert", insertField},
    {"OpBitReverse", reverseBits},
    {"OpSelect", [](const Lane& in) { return (in[0].asBool() ? in[1] : in[2]).bits; }},
});

constexpr auto kTruthFolds = std::to_array<Fold<bool>>({
    {"OpIsNan", [](const Lane& in) { return std::isnan(in.real(0)); }},
    {"OpIsInf", [](const Lane& in) { return std::isinf(in.real(0)); }},
    {"OpFOrdEqual", [](const Lane& in) { return in.real(0) == in.real(1); }},
    {"OpFOrdNotEqual", [](const Lane& in) { return std::islessgreater(in.real(0), in.real(1)); }},
    {"OpFUnordNotEqual", [](const Lane& in) { return in.real(0) != in.real(1); }},
    {"OpFOrdLessThan", [](const Lane& in) { return in.real(0) < in.real(1); }},
    {"OpFOrdLessThanEqual", [](const Lane& in) { return in.real(0) <= in.real(1); }},
    {"OpFOrdGreaterThan", [](const Lane& in) { return in.real(0) > in.real(1); }},
    {"OpFOrdGreaterThanEqual", [](const Lane& in) { return in.real(0) >= in.real(1); }},
    {"OpIEqual", [](const Lane& in) { return in.bits(0) == in.bits(1); }},
    {"OpINotEqual", [](const Lane& in) { return in.bits(0) != in.bits(1); }},
    {"OpSLessThan", [](const Lane& in) { return in.whole(0) < in.whole(1); }},
    {"OpSLessThanEqual", [](const Lane& in) { return in.whole(0) <= in.whole(1); }},
    {"OpSGreaterThan", [](const Lane& in) { return in.whole(0) > in.whole(1); }},
    {"OpSGreaterThanEqual", [](const Lane& in) { return in.whole(0) >= in.whole(1); }},
    {"OpULessThan", [](const Lane& in) { return in.bits(0) < in.bits(1); }},
    {"OpULessThanEqual", [](const Lane& in) { return in.bits(0) <= in.bits(1); }},
    {"OpUGreaterThan", [](const Lane& in) { return in.bits(0) > in.bits(1); }},
    {"OpUGreaterThanEqual", [](const Lane& in) { return in.bits(0) >= in.bits(1); }},
    {"OpLogicalEqual", [](const Lane& in) { return in[0] == in[1]; }},
    {"OpLogicalNotEqual", [](const Lane& in) { return in[0] != in[1]; }},
    {"OpLogicalAnd", [](const Lane& in) { return in[0].asBool() && in[1].asBool(); }},
    {"OpLogicalOr", [](const Lane& in) { return in[0].asBool() || in[1].asBool(); }},
    {"OpLogicalNot", [](const Lane& in) { return !in[0].asBool(); }},
});

template <typename Result>
Component toComponent(Result value) {
  if constexpr (std::is_floating_point_v<Result>) {
    return Component::ofFloat(value);
  } else {
    return {static_cast<std::uint64_t>(value)};
  }
}

template <typename Result, std::size_t Count>
bool foldWith(const std::array<Fold<Result>, Count>& folds, std::string_view instruction,
              std::span<const Known> operands, Components& components) {
  const auto found = std::ranges::find(folds, instruction, &Fold<Result>::instruction);
  for (std::size_t index = 0; found != folds.end() && index < components.size(); ++index) {
    components[index] = toComponent(found->apply(Lane(operands, index)));
  }
  return found != folds.end();
}

}  // namespace

std::optional<Components> foldPerComponent(std::string_view instruction, std::span<const Known> operands,
                                           const Type& result) {
  const auto fitsResult = [&](const Known& operand) {
    return operand.components.size() == 1 || operand.components.size() == result.componentCount;
  };
  if (!std::ranges::all_of(operands, fitsResult)) {
    return std::nullopt;
  }
  Components components(result.componentCount);
  const bool isFolded = foldWith(kRealFolds, instruction, operands, components) ||
                        foldWith(kSignedFolds, instruction, operands, components) ||
                        foldWith(kBitFolds, instruction, operands, components) ||
                        foldWith(kTruthFolds, instruction, operands, components);
  return isFolded ? std::optional(std::move(components)) : std::nullopt;
}

}  // namespace shaderd::builtins
