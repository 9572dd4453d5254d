// The names of the built-in types. Most are regular, so the tables hold their parts: "u" "sampler" "2DArray".
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"
#include "frontend/model/program.h"

namespace shaderd::glsl {

/// Which arguments in angle brackets a type takes.
enum class Generic : std::uint8_t {
  None,
  Vector,
  CooperativeVector,
  CooperativeMatrix,
  /// Has the component's width where the others have its type.
  CooperativeMatrixNv,
  Tensor,
  TensorLayout,
  TensorView,
};

struct BuiltinType {
  /// Without its arguments, if it is generic.
  TypeId type;
  Generic generic = Generic::None;
  /// All that are not null must hold.
  std::array<const Availability*, 3> conditions{};

  bool isAvailable(Dialect& dialect) const;
};

/// No type if there is none of that name in any version.
BuiltinType findBuiltinTypeName(const Tables& tables, std::string_view name);
/// The image type that has texels of `scalar` where `name` has floats: "isampler2D" for "sampler2D".
std::string imageTypeName(std::string_view name, Scalar scalar);
/// Every built-in type's name, available or not.
std::vector<std::string> allBuiltinTypeNames();

}  // namespace shaderd::glsl
