#include "frontend/model/scalar.h"

#include <array>

namespace shaderd {

const ScalarInfo& infoOf(Scalar scalar) {
  using enum ScalarClass;
  static constexpr std::array<ScalarInfo, kScalarCount> kScalars{{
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
  return kScalars[static_cast<std::size_t>(scalar)];
}

}  // namespace shaderd
