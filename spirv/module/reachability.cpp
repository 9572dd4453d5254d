#include "spirv/module/reachability.h"

#include <algorithm>
#include <unordered_map>

#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

class UseFinder {
 public:
  explicit UseFinder(const Module& module) : module_(module), isWanted_(module.bound()) {
    for (const Instruction global : module.section(Section::Globals).instructions()) {
      if (global.op() == Op::Variable || global.op() == Op::UntypedVariableKHR) {
        isWanted_[global.word(2)] = 1;
      }
    }
    for (const Function& function : module.functions()) {
      functions_[function.id.word()] = &function;
      isWanted_[function.id.word()] = 1;
    }
  }

  Reached find(SpvId root) && {
    note(root);
    for (std::size_t searched = 0; searched < reached_.functions.size();) {
      search(reached_.functions[searched++]->code.words());
    }
    std::ranges::sort(reached_.variables);
    return std::move(reached_);
  }

 private:
  bool isWanted(Word word) const { return word < isWanted_.size() && isWanted_[word] != 0; }

  /// Few instructions have a word that could be a wanted id; only those are decoded to rule out literals.
  void search(std::span<const Word> words) {
    const std::span<const std::uint8_t> wanted = isWanted_;
    const auto mayBeWanted = [wanted](Word word) { return word < wanted.size() && wanted[word] != 0; };
    const Word* const end = words.data() + words.size();
    const Word* place = words.data();
    for (const Word* found = nullptr; (found = std::find_if(place, end, mayBeWanted)) != end;) {
      while (place + Instruction(place).size() <= found) {
        place += Instruction(place).size();
      }
      visit(Instruction(place));
      place += Instruction(place).size();
    }
  }

  void visit(Instruction instruction) {
    const Entry* opcode = hasOnlyIds(instruction) ? nullptr : findEntry(instruction.op());
    if (opcode == nullptr) {
      std::ranges::for_each(instruction.from(1), [&](Word word) { note(SpvId(word)); });
      return;
    }
    OperandReader reader(instruction, *opcode);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      if (operand->kind == Kind::IdRef) {
        note(SpvId(operand->words.front()));
      }
    }
  }

  void note(SpvId id) {
    if (!isWanted(id.word())) {
      return;
    }
    isWanted_[id.word()] = 0;
    if (module_.opOf(id) != Op::Function) {
      reached_.variables.push_back(id);
    } else if (const auto found = functions_.find(id.word()); found != functions_.end()) {
      reached_.functions.push_back(found->second);
    }
  }

  const Module& module_;
  /// By id: the functions and global variables that were not met yet.
  std::vector<std::uint8_t> isWanted_;
  std::unordered_map<Word, const Function*> functions_;
  Reached reached_;
};

}  // namespace

Reached findReached(const Module& module, SpvId function) {
  return UseFinder(module).find(function);
}

}  // namespace shaderd::spirv
