#include "spirv/module/operand_reader.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace shaderd::spirv {
namespace {

using Pair = std::array<OperandSpec, 2>;

constexpr OperandSpec kOneId = {Kind::IdRef, Quantifier::One};
constexpr Pair kCaseAndLabel = {OperandSpec{Kind::LiteralContextDependentNumber, Quantifier::One}, kOneId};
constexpr Pair kIdAndLiteral = {kOneId, OperandSpec{Kind::LiteralInteger, Quantifier::One}};
constexpr Pair kTwoIds = {kOneId, kOneId};

bool hasZeroByte(Word word) {
  return (word & 0xFF000000) == 0 || (word & 0xFF0000) == 0 || (word & 0xFF00) == 0 || (word & 0xFF) == 0;
}

const Pair& partsOf(Kind pair) {
  if (pair == Kind::PairLiteralIntegerIdRef) {
    return kCaseAndLabel;
  }
  return pair == Kind::PairIdRefLiteralInteger ? kIdAndLiteral : kTwoIds;
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the stack is read only below `depth_`.
OperandReader::OperandReader(Instruction instruction, const Entry& opcode, std::size_t caseWords)
    : words_(instruction.from(1)), caseWords_(instruction.op() == Op::Switch ? caseWords : words_.size()) {
  push(opcode.operands());
}

void OperandReader::push(std::span<const OperandSpec> operands) {
  if (!operands.empty() && depth_ < kMaxPending) {
    cursors_[depth_] = operands.data();
    ends_[depth_] = operands.data() + operands.size();
    ++depth_;
  }
}

std::optional<DecodedOperand> OperandReader::next() {
  while (depth_ > 0 && !words_.empty()) {
    const OperandSpec spec = *cursors_[depth_ - 1];
    if (spec.quantifier != Quantifier::Many && ++cursors_[depth_ - 1] == ends_[depth_ - 1]) {
      --depth_;
    }
    if (spec.kind == Kind::IdRef || spec.kind == Kind::IdResult || spec.kind == Kind::IdResultType) {
      return DecodedOperand{spec.kind, std::exchange(words_, words_.subspan(1)).first(1)};
    }
    if (categoryOf(spec.kind) == Category::Composite) {
      push(partsOf(spec.kind));
      continue;
    }
    const DecodedOperand operand{spec.kind, words_.first(std::min(sizeOf(spec.kind), words_.size()))};
    words_ = words_.subspan(operand.words.size());
    pushParameters(spec.kind, operand.words.front());
    return operand;
  }
  return std::nullopt;
}

std::size_t OperandReader::sizeOf(Kind kind) const {
  if (kind == Kind::LiteralString) {
    const auto last = std::ranges::find_if(words_, hasZeroByte);
    return static_cast<std::size_t>(last - words_.begin()) + 1;
  }
  return kind == Kind::LiteralContextDependentNumber ? caseWords_ : 1;
}

void OperandReader::pushParameters(Kind kind, Word value) {
  if (kind == Kind::LiteralSpecConstantOpInteger) {
    if (const Entry* opcode = findEntry(Kind::Op, value); opcode != nullptr && opcode->hasResultType) {
      push(opcode->operands().subspan(2));
    }
  } else if (categoryOf(kind) == Category::ValueEnum) {
    if (const Entry* enumerant = findEntry(kind, value)) {
      push(enumerant->operands());
    }
  } else if (categoryOf(kind) == Category::BitEnum) {
    // The lowest bit's parameters come first, so they are pushed last.
    for (Word bits = value; bits != 0; bits &= ~std::bit_floor(bits)) {
      if (const Entry* enumerant = findEntry(kind, std::bit_floor(bits))) {
        push(enumerant->operands());
      }
    }
  }
}

}  // namespace shaderd::spirv
