// A set of enumerators, held in one word.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace shaderd {

/// The enumerators of `Enum` count from zero and fit the bits of `Word`.
template <typename Enum, typename Word = std::uint32_t>
class Flags {
 public:
  constexpr Flags() = default;
  constexpr Flags(std::initializer_list<Enum> values) {
    for (const Enum value : values) {
      set(value);
    }
  }

  constexpr bool has(Enum value) const { return (bits_ & bit(value)) != 0; }
  constexpr bool hasAny(Flags other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr Word bits() const { return bits_; }

  constexpr void set(Enum value, bool isOn = true) {
    bits_ = static_cast<Word>(isOn ? bits_ | bit(value) : bits_ & ~bit(value));
  }
  constexpr void clear(Enum value) { set(value, false); }

  constexpr Flags operator|(Flags other) const { return fromBits(bits_ | other.bits_); }
  constexpr Flags operator&(Flags other) const { return fromBits(bits_ & other.bits_); }
  constexpr Flags without(Flags other) const { return fromBits(bits_ & ~other.bits_); }
  constexpr Flags& operator|=(Flags other) { return *this = *this | other; }
  constexpr bool operator==(const Flags&) const = default;

 private:
  static constexpr Word bit(Enum value) { return static_cast<Word>(Word{1} << static_cast<unsigned>(value)); }
  static constexpr Flags fromBits(std::uint64_t bits) {
    Flags flags;
    flags.bits_ = static_cast<Word>(bits);
    return flags;
  }

  Word bits_ = 0;
};

}  // namespace shaderd
