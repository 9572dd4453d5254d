#include "spirv/tools/module_view.h"

#include <algorithm>
#include <array>

#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

OperandReader readerFor(const ModuleView& view, Instruction instruction, const Entry& opcode) {
  if (instruction.op() != Op::Switch) {
    return {instruction, opcode};
  }
  const SpvId selectorType = view.definitionOf(instruction.id(1)).id(1);
  return {instruction, opcode, caseWordsFor(view.definitionOf(selectorType))};
}

}  // namespace

ModuleView::ModuleView(const Binary& binary) : rowsById_(binary.bound(), SIZE_MAX) {
  SpvId function;
  for (const Instruction instruction : binary.instructions()) {
    const Entry* opcode = findEntry(instruction.op());
    const SpvId result =
        opcode != nullptr && opcode->hasResult ? instruction.id(opcode->hasResultType ? 2 : 1) : SpvId();
    if (result && result.word() < rowsById_.size()) {
      rowsById_[result.word()] = rows_.size();
    }
    function = instruction.op() == Op::Function ? result : function;
    rows_.push_back({instruction, rows_.size() < binary.origins.size() ? binary.origins[rows_.size()] : Origin(),
                     result, function});
    function = instruction.op() == Op::FunctionEnd ? SpvId() : function;
  }
}

const ModuleView::Row& ModuleView::rowOf(SpvId id) const {
  static constexpr Word kNop = Word{1} << Instruction::kCountShift;
  static const Row kUndefined{Instruction(&kNop)};
  return id.word() < rowsById_.size() && rowsById_[id.word()] != SIZE_MAX ? rows_[rowsById_[id.word()]] : kUndefined;
}

std::vector<std::size_t> ModuleView::idWords(Instruction instruction) const {
  std::vector<std::size_t> indices;
  if (const Entry* opcode = findEntry(instruction.op())) {
    OperandReader reader = readerFor(*this, instruction, *opcode);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      if (categoryOf(operand->kind) == Category::Id) {
        indices.push_back(operand->words.data() - instruction.from(0).data());
      }
    }
  }
  return indices;
}

bool ModuleView::isUnderstood() const {
  return std::ranges::all_of(rows_, [this](const Row& row) {
    const Entry* opcode = findEntry(row.instruction.op());
    if (opcode == nullptr) {
      return false;
    }
    OperandReader reader = readerFor(*this, row.instruction, *opcode);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      if (categoryOf(operand->kind) == Category::Id && !rowOf(SpvId(operand->words.front())).result) {
        return false;
      }
    }
    return reader.rest().empty();
  });
}

bool isAnnotation(Op op) {
  constexpr std::array kAnnotations = {
      Op::Name,           Op::MemberName,           Op::Decorate,          Op::MemberDecorate, Op::DecorateId,
      Op::DecorateString, Op::MemberDecorateString, Op::TypeForwardPointer};
  return std::ranges::find(kAnnotations, op) != kAnnotations.end();
}

Binary emptyCopyOf(const Binary& binary) {
  return {.words = {binary.words.begin(), binary.words.begin() + Binary::kHeaderWords}};
}

void append(Binary& binary, Instruction instruction, Origin origin) {
  const std::span<const Word> words = instruction.from(0);
  binary.words.insert(binary.words.end(), words.begin(), words.end());
  binary.origins.push_back(origin);
}

void append(Binary& binary, const Code& code) {
  for (const Instruction instruction : code.instructions()) {
    append(binary, instruction, Origin());
  }
}

}  // namespace shaderd::spirv
