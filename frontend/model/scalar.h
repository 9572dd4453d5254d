// The scalar types of both languages.
#pragma once

#include <array>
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

inline constexpr auto kScalarInfos = [] {
  using enum ScalarClass;
  return std::array<ScalarInfo, kScalarCount>{{
      {Bool, 32, false, "bool", "b", "bool"},
      {Signed, 8, false, "int8_t", "i8", "int8_t"},
      {Unsigned, 8, false, "uint8_t", "u8", "uint8_t"},
      {Signed, 16, false, "int16_t", "i16", "int16_t"},
      {Unsigned, 16, false, "uint16_t", "u16", "uint16_t"},
      {Signed, 32, false, "int", "i", "int"},
      {Unsigned, 32, false, "uint", "u", "uint"},
      {Signed, 64, false, "int64_t", "i64", "int64_t"},
      {Unsigned, 64, false, "uint64_t", "u64", "uint64_t"},
      {Float, 16, false, "float16_t", "f16", "float16_t"},
      {Float, 32, false, "float", "", "float"},
      {Float, 64, false, "double", "d", "double"},
      {Float, 16, false, "bfloat16_t", "bf16", ""},
      {Float, 8, false, "floate5m2_t", "fe5m2", ""},
      {Float, 8, false, "floate4m3_t", "fe4m3", ""},
      {Float, 6, false, "floate3m2_t", "fe3m2", ""},
      {Float, 6, false, "floate2m3_t", "fe2m3", ""},
      {Float, 4, false, "floate2m1_t", "fe2m1", ""},
      {Float, 8, false, "floatue8m0_t", "fue8m0", ""},
      {Float, 8, false, "floatmxint8_t", "fmxint8", ""},
      {Float, 32, false, "", "", "half"},
      {Float, 32, true, "", "", "min10float"},
      {Float, 32, true, "", "", "min16float"},
      {Signed, 32, true, "", "", "min12int"},
      {Signed, 32, true, "", "", "min16int"},
      {Unsigned, 32, true, "", "", "min16uint"},
      {Unsigned, 32, false, "", "", "int8_t4_packed"},
      {Unsigned, 32, false, "", "", "uint8_t4_packed"},
      {Signed, 32, false, "", "", "literal int"},
      {Float, 32, false, "", "", "literal float"},
  }};
}();

inline const ScalarInfo& infoOf(Scalar scalar) {
  return kScalarInfos[static_cast<std::size_t>(scalar)];
}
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
