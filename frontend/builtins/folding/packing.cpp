// Folds the instructions that move bits between types.
#include <algorithm>
#include <array>
#include <cmath>

#include "frontend/builtins/folding/instructions.h"

namespace shaderd::builtins {
namespace {

/// Floats that are stored as `stored`; an integer then stands for a fraction of its greatest value.
struct PackedFormat {
  std::string_view name;
  Scalar stored;
};

constexpr auto kPackedFormats = std::to_array<PackedFormat>({
    {"Unorm4x8", Scalar::Uint8},
    {"Snorm4x8", Scalar::Int8},
    {"Unorm2x16", Scalar::Uint16},
    {"Snorm2x16", Scalar::Int16},
    {"Half2x16", Scalar::Float16},
});

double greatestValue(Scalar integer) {
  return std::ldexp(1.0, static_cast<int>(widthOf(integer)) - (isSigned(integer) ? 1 : 0)) - 1;
}

double leastFraction(Scalar integer) {
  return isSigned(integer) ? -1 : 0;
}

/// The same bits as components of another type. The first component has the lowest bits.
Components reinterpret(const Components& components, Scalar from, Scalar to) {
  Components result;
  std::uint64_t pending = 0;
  unsigned pendingCount = 0;
  for (const Component component : components) {
    const std::uint64_t bits = encodeComponent(component, from);
    for (unsigned bit = 0; bit < widthOf(from); ++bit) {
      pending |= ((bits >> bit) & 1) << pendingCount;
      if (++pendingCount == widthOf(to)) {
        result.push_back(decodeComponent(pending, to));
        pending = 0;
        pendingCount = 0;
      }
    }
  }
  return result;
}

Components pack(Components components, Scalar stored) {
  for (Component& component : components) {
    if (isFloat(stored)) {
      component = fit(component, stored);
    } else {
      const double fraction = std::fmin(std::fmax(component.asFloat(), leastFraction(stored)), 1.0);
      component = Component::ofInteger(std::llround(fraction * greatestValue(stored)));
    }
  }
  return reinterpret(components, stored, Scalar::Uint);
}

Components unpack(const Components& packed, Scalar stored) {
  Components components = reinterpret(packed, Scalar::Uint, stored);
  if (!isFloat(stored)) {
    for (Component& component : components) {
      const double fraction = static_cast<double>(component.asSigned()) / greatestValue(stored);
      component = Component::ofFloat(std::max(fraction, leastFraction(stored)));
    }
  }
  return components;
}

const PackedFormat* findFormat(std::string_view instruction, std::string_view prefix) {
  if (!instruction.starts_with(prefix)) {
    return nullptr;
  }
  const auto format = std::ranges::find(kPackedFormats, instruction.substr(prefix.size()), &PackedFormat::name);
  return format != kPackedFormats.end() ? &*format : nullptr;
}

}  // namespace

std::optional<Components> foldPacking(std::string_view instruction, std::span<const Known> operands,
                                      const Type& result) {
  const Known& operand = operands[0];
  if (instruction == "OpBitcast" || instruction == "PackDouble2x32" || instruction == "UnpackDouble2x32") {
    return reinterpret(operand.components, operand.type->scalar, result.scalar);
  }
  if (const PackedFormat* format = findFormat(instruction, "Pack")) {
    return pack(operand.components, format->stored);
  }
  if (const PackedFormat* format = findFormat(instruction, "Unpack")) {
    return unpack(operand.components, format->stored);
  }
  return std::nullopt;
}

}  // namespace shaderd::builtins
