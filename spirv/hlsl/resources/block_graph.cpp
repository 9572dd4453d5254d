#include "spirv/hlsl/resources/block_graph.h"

namespace shaderd::spirv {

void BlockGraph::extend(const Module& module, const Code& code) {
  for (const Instruction instruction : InstructionRange(code.words().subspan(wordsRead_))) {
    if (instruction.op() == Op::Label) {
      block_ = instruction.id(1);
    } else if (instruction.op() == Op::Branch) {
      addEdgeTo(instruction.id(1));
    } else if (instruction.op() == Op::BranchConditional) {
      addEdgeTo(instruction.id(2));
      addEdgeTo(instruction.id(3));
    } else if (instruction.op() == Op::Switch) {
      // The default's label, and then a literal and a label for each case.
      const std::size_t stride = module.literalOf(module.typeOf(instruction.id(1)), 0).size() + 1;
      for (std::size_t word = 2; word < instruction.size(); word += stride) {
        addEdgeTo(instruction.id(word));
      }
    }
  }
  wordsRead_ = code.words().size();
}

std::span<const SpvId> BlockGraph::predecessorsOf(SpvId block) const {
  const auto found = predecessors_.find(block.word());
  return found != predecessors_.end() ? std::span(found->second) : std::span<const SpvId>();
}

}  // namespace shaderd::spirv
