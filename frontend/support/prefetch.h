// Hints to the processor's cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace shaderd {

/// Asks for the start of an array that was written long ago and will soon be read. Has no effect on any result.
template <typename T>
void prefetch([[maybe_unused]] std::span<const T> elements) {
#ifdef __GNUC__
  constexpr std::size_t kLineBytes = 64;
  constexpr std::size_t kMaxBytes = 4096;
  const std::span<const std::byte> bytes = std::as_bytes(elements);
  for (std::size_t at = 0; at < std::min(bytes.size(), kMaxBytes); at += kLineBytes) {
    __builtin_prefetch(&bytes[at]);
  }
#endif
}

}  // namespace shaderd
