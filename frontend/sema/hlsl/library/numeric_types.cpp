#include "frontend/sema/hlsl/library/numeric_types.h"

#include <algorithm>

namespace shaderd::hlsl {
namespace {

constexpr ScalarRow kScalarRows[] = {
    {"float", Scalar::Float, Scalar::Float, "A 32-bit floating-point number."},
    {"uint", Scalar::Uint, Scalar::Uint, "A 32-bit unsigned integer."},
    {"int", Scalar::Int, Scalar::Int, "A 32-bit signed integer."},
    {"bool", Scalar::Bool, Scalar::Bool, "True or false."},
    {"half", Scalar::Half, Scalar::Float16, "A floating-point number of 16 bits with 16-bit types, and else of 32."},
    {"double", Scalar::Double, Scalar::Double, "A 64-bit floating-point number."},
    {"dword", Scalar::Uint, Scalar::Uint, "A 32-bit unsigned integer."},
    {"min10float", Scalar::Min10Float, Scalar::Float16, "A floating-point number of at least 10 bits."},
    {"min16float", Scalar::Min16Float, Scalar::Float16, "A floating-point number of at least 16 bits."},
    {"min12int", Scalar::Min12Int, Scalar::Int16, "A signed integer of at least 12 bits."},
    {"min16int", Scalar::Min16Int, Scalar::Int16, "A signed integer of at least 16 bits."},
    {"min16uint", Scalar::Min16Uint, Scalar::Uint16, "An unsigned integer of at least 16 bits."},
    {"int16_t", Scalar::Int16, Scalar::Int16, "A 16-bit signed integer."},
    {"uint16_t", Scalar::Uint16, Scalar::Uint16, "A 16-bit unsigned integer."},
    {"int32_t", Scalar::Int, Scalar::Int, "A 32-bit signed integer."},
    {"uint32_t", Scalar::Uint, Scalar::Uint, "A 32-bit unsigned integer."},
    {"int64_t", Scalar::Int64, Scalar::Int64, "A 64-bit signed integer."},
    {"uint64_t", Scalar::Uint64, Scalar::Uint64, "A 64-bit unsigned integer."},
    {"float16_t", Scalar::Float16, Scalar::Float16, "A 16-bit floating-point number."},
    {"float32_t", Scalar::Float, Scalar::Float, "A 32-bit floating-point number."},
    {"float64_t", Scalar::Double, Scalar::Double, "A 64-bit floating-point number."},
    {"int8_t4_packed", Scalar::PackedInt8, Scalar::PackedInt8, "Four signed bytes in 32 bits."},
    {"uint8_t4_packed", Scalar::PackedUint8, Scalar::PackedUint8, "Four unsigned bytes in 32 bits."},
};

/// Takes a digit from 1 to 4 off the end of `name`; zero if there is none.
std::uint32_t takeSize(std::string_view& name) {
  if (name.empty() || name.back() < '1' || name.back() > '4') {
    return 0;
  }
  const auto size = static_cast<std::uint32_t>(name.back() - '0');
  name.remove_suffix(1);
  return size;
}

}  // namespace

std::span<const ScalarRow> scalarRows() {
  return kScalarRows;
}

TypeId NumericName::type(const TypeTable& types, const HlslOptions& options) const {
  const Scalar scalar = options.enables16BitTypes ? row->with16BitTypes : row->scalar;
  if (columns != 0) {
    return types.matrix(scalar, rows, columns);
  }
  return rows != 0 ? types.vector(scalar, rows) : scalarType(scalar);
}

std::optional<NumericName> parseNumericName(std::string_view name) {
  NumericName parsed;
  parsed.rows = takeSize(name);
  if (parsed.rows != 0 && name.ends_with('x')) {
    name.remove_suffix(1);
    parsed.columns = parsed.rows;
    parsed.rows = takeSize(name);
    if (parsed.rows == 0) {
      return std::nullopt;
    }
  }
  const auto found = std::ranges::find(kScalarRows, name, &ScalarRow::name);
  if (found == std::end(kScalarRows)) {
    return std::nullopt;
  }
  parsed.row = found;
  return parsed;
}

}  // namespace shaderd::hlsl
