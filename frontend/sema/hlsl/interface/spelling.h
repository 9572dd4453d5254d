// The words of semantics and registers, which may end in a number.
#pragma once

#include <optional>
#include <string_view>

namespace shaderd::hlsl {

/// "TEXCOORD1" or "space2", taken apart.
struct NumberedWord {
  std::string_view stem;
  /// Saturates.
  std::optional<int> number;
};
NumberedWord splitTrailingNumber(std::string_view word);

}  // namespace shaderd::hlsl
