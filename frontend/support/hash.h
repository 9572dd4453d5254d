// 64-bit fingerprints. That of a single integer is a permutation of it, and never collides. "Invariants" in
// docs/architecture.md says where others stand for their values.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "frontend/support/flags.h"
#include "frontend/support/id.h"

namespace shaderd {

using Fingerprint = std::uint64_t;

constexpr Fingerprint mixFingerprint(Fingerprint seed, std::uint64_t value) {
  std::uint64_t mixed = (seed ^ (seed >> 29)) * 0xBF58476D1CE4E5B9 + value + 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 32)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

/// Most texts are short names, which this reads in two overlapping pieces.
inline Fingerprint fingerprintOfText(std::string_view text) {
  const auto read = [text]<typename Piece>(std::size_t at, Piece piece) -> std::uint64_t {
    std::memcpy(&piece, text.data() + at, sizeof(piece));
    return piece;
  };
  const std::size_t size = text.size();
  Fingerprint state = size;
  if (size > 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) {
      state = mixFingerprint(state, read(at, std::uint64_t{}));
    }
    return mixFingerprint(state, read(size - 8, std::uint64_t{}));
  }
  if (size >= 4) {
    return mixFingerprint(state, read(0, std::uint32_t{}) << 32 | read(size - 4, std::uint32_t{}));
  }
  if (size >= 2) {
    return mixFingerprint(state, read(0, std::uint16_t{}) << 16 | read(size - 2, std::uint16_t{}));
  }
  return mixFingerprint(state, size == 1 ? read(0, std::uint8_t{}) : 0);
}

/// For two texts with one fingerprint. That of up to eight bytes is a permutation of them, so their lengths decide.
inline bool areSameWithOneFingerprint(std::string_view first, std::string_view second) {
  return first.size() == second.size() && (first.size() <= 8 || first == second);
}

/// Two small values as one, which costs a `Hasher` half as much.
constexpr std::uint64_t paired(std::uint32_t first, std::uint32_t second) {
  return std::uint64_t{first} << 32 | second;
}

template <typename First, typename Second>
constexpr std::uint64_t paired(Id<First> first, Id<Second> second) {
  return paired(first.index(), second.index());
}

/// Accumulates values. A struct takes part by listing its fields in a member `void addTo(Hasher&) const`.
class Hasher {
 public:
  template <typename... Values>
  Hasher& add(const Values&... values) {
    (addOne(values), ...);
    return *this;
  }

  Fingerprint result() const { return state_; }

 private:
  template <typename T>
  void addOne(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      state_ = mixFingerprint(state_, static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      addOne(fingerprintOfText(value));
    } else {
      value.addTo(*this);
    }
  }

  template <typename Tag>
  void addOne(const Id<Tag>& id) {
    addOne(id.index());
  }

  template <typename Enum, typename Word>
  void addOne(const Flags<Enum, Word>& flags) {
    addOne(flags.bits());
  }

  template <typename T>
  void addOne(const std::optional<T>& value) {
    addOne(value.has_value());
    if (value) {
      addOne(*value);
    }
  }

  template <typename T>
  void addOne(const std::vector<T>& values) {
    addOne(values.size());
    for (const T& value : values) {
      addOne(value);
    }
  }

  Fingerprint state_ = 0;
};

template <typename... Values>
Fingerprint fingerprintOf(const Values&... values) {
  return Hasher().add(values...).result();
}

}  // namespace shaderd
