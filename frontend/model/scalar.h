// The scalar types of both languages.
#pragma once

#include <cstdint>
#include <string_view>

namespace shaderd {

enum class Scalar : std::uint8_t {
  Bool,
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int,
  Uint,
  Int64,
  Uint64,
  Float16,
  Float,
  Double,
  BFloat16,
  FloatE5M2,
  FloatE4M3,
  FloatE3M2,
  FloatE2M3,
  FloatE2M1,
  FloatUE8M0,
  FloatMxInt8,
  /// HLSL's `half` without 16-bit types: a 32-bit float that overloads apart from `float`.
  Half,
  // HLSL's minimum-precision types without 16-bit types: 32 bits, relaxed.
  Min10Float,
  Min16Float,
  Min12Int,
  Min16Int,
  Min16Uint,
  // HLSL's four bytes in a `uint`.
  PackedInt8,
  PackedUint8,
  // HLSL's unsuffixed literals, which take their type from their use. One that never gets any has 32 bits.
  LiteralInt,
  LiteralFloat,
};
inline constexpr std::size_t kScalarCount = static_cast<std::size_t>(Scalar::LiteralFloat) + 1;

enum class ScalarClass : std::uint8_t { Bool, Signed, Unsigned, Float };

struct ScalarInfo {
  ScalarClass category;
  /// Bits in memory and in SPIR-V; a `bool` takes 32.
  std::uint8_t width;
  bool isRelaxed;
  std::string_view glslName;
  /// What precedes "vec" and "mat".
  std::string_view glslPrefix;
  std::string_view hlslName;
};

const ScalarInfo& infoOf(Scalar scalar);

inline bool isFloat(Scalar scalar) {
  return infoOf(scalar).category == ScalarClass::Float;
}
inline bool isSigned(Scalar scalar) {
  return infoOf(scalar).category == ScalarClass::Signed;
}
inline bool isUnsigned(Scalar scalar) {
  return infoOf(scalar).category == ScalarClass::Unsigned;
}
inline bool isInteger(Scalar scalar) {
  return isSigned(scalar) || isUnsigned(scalar);
}
inline bool isLiteral(Scalar scalar) {
  return scalar == Scalar::LiteralInt || scalar == Scalar::LiteralFloat;
}
inline unsigned widthOf(Scalar scalar) {
  return infoOf(scalar).width;
}

}  // namespace shaderd
