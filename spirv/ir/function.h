// A function of the IR: SSA values and nested constructs, in one flat array.
//
// Instructions have SPIR-V's opcodes and operands, but for control flow. A *construct* is a run of instructions
// between *markers*, and each stretch between two of its markers is an *arm*:
//
//     If condition control          ... Else ...           End
//     Loop control...               ... Continuing ...     End
//     Switch selector control       (Case isDefault (low high)... ...)+ End      one case is the default
//     Block                         ...                    End
//
// Every arm, and the function, ends in a *terminator*: one of SPIR-V's that leave the function, or a *jump*.
//
//     Exit construct           to its End; an If is left only from the very end of its own arms
//     Continue loop            to its Continuing
//     Repeat loop [condition]  ends the Continuing arm: back to the Loop or, if the condition is false, to its End
//     FallThrough switch       to the next Case
//
// Nothing is unreachable, but that a Continuing arm which nothing jumps to is empty, and that an End which nothing
// jumps to is followed by `Unreachable`.
//
// A value, variables included, can be used only in the rest of its own arm. It gets out through a `Phi`, which stands
// right behind a marker and has pairs of an *edge* and a value. An edge is a jump, or the Loop or Switch itself for the
// way in; one that is left out gives an undefined value. The phis behind a Loop can also be used in its Continuing arm.
//
// A variable that holds a resource is a `uint`, since SPIR-V has no such variables. `ResourceOf pointer` makes that
// *reference*, and `ResourcePointer reference` and `ResourceCounter reference` give the pointers back. `Interpolate
// value instruction [where]` and `AtVertex value vertex` read anew the input that a value is a copy of.
// `AllocateRecords reference scope count` and `IsNodeValid reference` work on the output of a work graph's node.
// Legalization replaces all these. `Verbatim opcode operands...` is inline SPIR-V, of which nothing is assumed.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "frontend/support/flags.h"
#include "spirv/ir/module.h"
#include "spirv/ir/needs.h"

namespace shaderd::spirv {

enum class InstFlag : std::uint8_t {
  // The decorations that are common enough to be flags.
  RelaxedPrecision,
  NoContraction,
  NonUniform,
  /// On a store or a return: all that contributes to the value must be computed as written.
  Precise,
  /// On a `ResourcePointer`: the resource must be coherent.
  Coherent,
  /// On a sampling instruction: its offset should become a constant.
  VaryingOffset,
};

using InstFlags = Flags<InstFlag, std::uint8_t>;

struct Inst {
  Op op = Op::Nop;
  InstFlags flags;
  /// None for an instruction without a result.
  SpvId type;
  /// In `Function::operands`.
  std::uint32_t firstOperand = 0;
  std::uint32_t operandCount = 0;
  /// For a marker, the next one of its construct, and for an End the first. For a jump, the marker that it leads to,
  /// and for a Repeat the End.
  SpvId link;
  AnnotationId annotations;
  Origin origin;
};

/// The ids of consecutive instructions, for a range-based `for`.
class InstRange {
 public:
  struct Iterator {
    std::uint32_t position;

    SpvId operator*() const { return SpvId::local(position); }
    void operator++() { ++position; }
    bool operator==(const Iterator&) const = default;
  };

  InstRange(std::uint32_t first, std::uint32_t end) : first_(first), end_(end) {}

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {end_}; }
  std::uint32_t size() const { return end_ - first_; }
  bool empty() const { return first_ == end_; }

 private:
  std::uint32_t first_;
  std::uint32_t end_;
};

inline SpvId after(SpvId instruction) {
  return SpvId(instruction.word() + 1);
}
inline SpvId before(SpvId instruction) {
  return SpvId(instruction.word() - 1);
}

/// The instructions from `first` up to, but without, `end`.
inline InstRange between(SpvId first, SpvId end) {
  return {first.position(), end.position()};
}

struct Function {
  SpvId id;
  SpvId returnType;
  FunctionControl control = FunctionControl::None;
  /// Of the function and its result.
  InstFlags flags;
  AnnotationId annotations;
  Origin origin;
  /// Whether the writer may merge what the source spelled apart.
  bool isOptimized = false;
  /// The parameters come first.
  std::vector<Inst> insts;
  std::uint32_t parameterCount = 0;
  std::vector<Operand> operands;
  /// The needs that its instructions do not show.
  Needs needs;

  const Inst& operator[](SpvId local) const {
    assert(local.isLocal());
    return insts[local.position()];
  }
  Inst& operator[](SpvId local) { return insts[local.position()]; }
  Operands operandsOf(const Inst& inst) const {
    return std::span(operands.data() + inst.firstOperand, inst.operandCount);
  }
  Operands operandsOf(SpvId local) const { return operandsOf((*this)[local]); }
  SpvId operand(SpvId local, std::size_t index = 0) const { return operandsOf(local)[index].id(); }

  /// `Nop` for a symbol.
  Op opOf(SpvId value) const { return value.isLocal() ? (*this)[value].op : Op::Nop; }
  SpvId typeOf(const Module& module, SpvId value) const {
    return value.isLocal() ? (*this)[value].type : module.typeOf(value);
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(insts.size()); }
  InstRange all() const { return {0, size()}; }
  InstRange parameters() const { return {0, parameterCount}; }
  InstRange phisOf(SpvId marker) const { return between(after(marker), afterPhis(marker)); }
  SpvId afterPhis(SpvId marker) const;
  /// Without its phis and its terminator.
  InstRange armOf(SpvId marker) const { return between(afterPhis(marker), terminatorOf(marker)); }
  SpvId terminatorOf(SpvId marker) const { return before((*this)[marker].link); }
  SpvId endOf(SpvId construct) const;
  /// What a phi gives when it is reached by `edge`; none if that is undefined.
  SpvId incoming(SpvId phi, SpvId edge) const;
  /// What a chain of access chains starts from.
  SpvId rootOf(SpvId pointer) const;
  /// The case of a switch that a constant selects.
  SpvId caseFor(const Module& module, SpvId construct, SpvId selector) const;
};

/// For each instruction, the innermost construct that it lies in. A construct's later markers, and the phis behind
/// them, count as inside it.
std::vector<SpvId> findParents(const Function& function);

/// For each marker, the number of jumps that lead to it.
std::vector<std::uint32_t> countJumps(const Function& function);

}  // namespace shaderd::spirv
