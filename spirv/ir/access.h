// How an instruction reads or writes memory, in terms that do not depend on the memory model.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "frontend/support/flags.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

/// It stands among the operands where SPIR-V has the memory operands, or last after any image operands.
struct Access {
  enum class Flag : std::uint8_t {
    Writes,
    Volatile,
    NonTemporal,
    NonPrivate,
    /// Other invocations in `scope` see it.
    Coherent,
    /// With `Coherent`: the scope is the memory model's own for a whole device.
    DeviceWide,
    /// It concerns a texel.
    Texel,
    /// More operands follow, so it needs a word even if it says nothing.
    Mandatory,
  };

  Flags<Flag, std::uint8_t> flags;
  std::uint8_t scope = 0;
  /// Whether the pointer is an address, whose alignment is two to the power of `alignmentBits`.
  bool isAligned = false;
  std::uint8_t alignmentBits = 0;

  static Access of(Operand operand) { return std::bit_cast<Access>(operand.word); }

  Operand operand() const {
    Operand packed(std::bit_cast<Word>(*this));
    packed.role = Operand::Role::Access;
    return packed;
  }

  bool isOrdinary() const { return flags.without({Flag::Writes, Flag::Texel}).empty() && !isAligned; }
};

/// The `Access` among the operands of a load or a store.
inline Access accessIn(Operands operands) {
  return operands.back().role == Operand::Role::Access ? Access::of(operands.back()) : Access();
}

}  // namespace shaderd::spirv
