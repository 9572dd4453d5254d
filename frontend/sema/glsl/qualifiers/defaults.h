// What statements such as `precision` and `layout(...) uniform;` set for the rest of their file. Of files that are
// linked into one text, each starts afresh.
#pragma once

#include <cstdint>
#include <optional>

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

inline std::uint64_t linkedFileNumber(Checker& checker) {
  return checker.builder.state(state::kEndOfLinkedFile).value_or(0);
}

template <typename... Key>
void setFileDefault(Checker& checker, std::uint32_t value, const Key&... key) {
  checker.builder.setState(linkedFileNumber(checker) << 32 | value, key...);
}

template <typename... Key>
std::optional<std::uint32_t> fileDefault(Checker& checker, const Key&... key) {
  const std::optional<std::uint64_t> stored = checker.builder.state(key...);
  if (!stored || *stored >> 32 != linkedFileNumber(checker)) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(*stored);
}

}  // namespace shaderd::glsl
