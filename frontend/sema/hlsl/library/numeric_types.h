// The names of HLSL's scalars, vectors and matrices: `float`, `uint3`, `min16float4x4`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/model/options.h"
#include "frontend/model/type.h"

namespace shaderd::hlsl {

struct ScalarRow {
  std::string_view name;
  Scalar scalar;
  /// What the name means with `-enable-16bit-types`.
  Scalar with16BitTypes;
  std::string_view documentation;

  bool needs16BitTypes() const { return widthOf(scalar) == 16; }
};

std::span<const ScalarRow> scalarRows();

/// A scalar's name with its suffix, if any.
struct NumericName {
  const ScalarRow* row = nullptr;
  /// Zero for a scalar.
  std::uint32_t rows = 0;
  /// Zero unless it is a matrix.
  std::uint32_t columns = 0;

  TypeId type(const TypeTable& types, const HlslOptions& options) const;
};

std::optional<NumericName> parseNumericName(std::string_view name);

}  // namespace shaderd::hlsl
