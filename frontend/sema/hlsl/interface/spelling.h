// The words of attributes, semantics and registers, in which case does not matter.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shaderd::hlsl {

std::string toLowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view first, std::string_view second);

/// "TEXCOORD1" or "space2", taken apart.
struct NumberedWord {
  std::string_view stem;
  /// Saturates.
  std::optional<int> number;
};
NumberedWord splitNumber(std::string_view word);

}  // namespace shaderd::hlsl
