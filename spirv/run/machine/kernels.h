// The kernels that use vector instructions, for each instruction set.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "spirv/run/machine/code.h"

namespace shaderd::spirv::run {

/// Two operations in one step. Each still rounds, so fusing changes no result.
enum class Fused : std::uint8_t { MultiplyAdd, MultiplySubtract, SubtractProduct };

/// An opcode, an instruction of GLSL.std.450, or a fused pair.
struct Operation {
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr Operation(Op opcode) : op(opcode) {}
  constexpr Operation(GlslStd450 instruction) : op(Op::ExtInst), detail(static_cast<Word>(instruction)) {}
  constexpr Operation(Fused pair) : op(Op::Nop), detail(1 + static_cast<Word>(pair)) {}
  // NOLINTEND(google-explicit-constructor)

  bool operator==(const Operation&) const = default;

  Op op;
  Word detail = 0;
};

struct Kernels {
  struct Row {
    Operation operation;
    Kernel kernel;
  };

  std::string_view instructionSet;
  /// For 32-bit numbers and `bool`. What has no row is left to the evaluator that folds constants.
  std::span<const Row> arithmetic;
  /// Copies to the active lanes, and keeps the others.
  Kernel assign;
  /// Gives a phi its value for the active lanes, and keeps those that wait at `subject`.
  Kernel join;
  /// The active lanes whose operand is true, or false, go to wait at `subject`.
  Kernel leaveIf;
  Kernel leaveUnless;

  /// Null if there is no row.
  Kernel find(Operation operation) const;
};

/// The sets of kernels that this processor can run, the fastest first.
const std::vector<Kernels>& availableKernels();

// Each is in a file of its own, which is compiled for its instruction set.
Kernels baselineKernels();
Kernels avx2Kernels();

}  // namespace shaderd::spirv::run
