// Alignment.
#pragma once

#include <concepts>
#include <type_traits>

namespace shaderd {

/// The least multiple of `alignment` that is no less than `value`. Neither may be negative.
template <std::integral Integer>
constexpr Integer roundUp(Integer value, std::type_identity_t<Integer> alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace shaderd
