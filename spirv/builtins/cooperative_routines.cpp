// The operand masks of cooperative matrices, cooperative vectors and tensors.
#include <array>

#include "spirv/builtins/routines.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

Word maskIn(Context& context, const Argument& argument) {
  return argument ? static_cast<Word>(knownInteger(context, argument.value()).value_or(0)) : 0;
}

/// Says which operands of a product have signed components.
Outcome runMatrixOperands(const RoutineCall& call) {
  struct SignBit {
    std::string_view role;
    CooperativeMatrixOperands bit;
  };
  static constexpr auto kSignBits = std::to_array<SignBit>({
      {"a", CooperativeMatrixOperands::MatrixASignedComponentsKHR},
      {"b", CooperativeMatrixOperands::MatrixBSignedComponentsKHR},
      {"c", CooperativeMatrixOperands::MatrixCSignedComponentsKHR},
      {"result", CooperativeMatrixOperands::MatrixResultSignedComponentsKHR},
  });
  Word mask = maskIn(call.context, call.role("flags"));
  for (const SignBit& sign : kSignBits) {
    const Argument operand = call.role(sign.role);
    if (operand && isSigned(scalarOf(call.context, operand.type()))) {
      mask |= static_cast<Word>(sign.bit);
    }
  }
  return mask != 0 ? Outcome(mask) : Outcome();
}

Outcome runTensorAddressing(const RoutineCall& call) {
  // In the order of their bits.
  static constexpr auto kRoles = std::to_array<std::string_view>({"view", "decode", "decodeVector"});
  std::vector<Operand> words = {0};
  for (std::size_t bit = 0; bit < kRoles.size(); ++bit) {
    if (const Argument operand = call.role(kRoles[bit])) {
      words[0].word |= 1U << bit;
      words.emplace_back(idOf(call.context, operand.value()));
    }
  }
  return words;
}

Outcome runTensorOperands(const RoutineCall& call) {
  const Word mask = maskIn(call.context, call[0]);
  if (mask == 0) {
    return {};
  }
  std::vector<Operand> words = {mask};
  for (const Value& value : call[1].values()) {
    words.emplace_back(value.id);
  }
  return words;
}

constexpr auto kCooperativeRoutines = std::to_array<Routine>({
    {"matrixOperands", runMatrixOperands},
    {"tensorAddressing", runTensorAddressing},
    {"tensorOperands", runTensorOperands},
});

}  // namespace

std::span<const Routine> cooperativeRoutines() {
  return kCooperativeRoutines;
}

}  // namespace shaderd::spirv
