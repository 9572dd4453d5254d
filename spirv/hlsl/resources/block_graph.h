// Which blocks of a function lead to which, read from its code.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "spirv/module/module.h"

namespace shaderd::spirv {

class BlockGraph {
 public:
  /// `firstBlock` is needed where the code lacks its first label.
  explicit BlockGraph(SpvId firstBlock = {}) : block_(firstBlock) {}

  /// Takes in what was added to `code` since the last call, which had the same code.
  void extend(const Module& module, const Code& code);

  std::span<const SpvId> predecessorsOf(SpvId block) const;

 private:
  void addEdgeTo(SpvId target) { predecessors_[target.word()].push_back(block_); }

  std::unordered_map<Word, std::vector<SpvId>> predecessors_;
  std::size_t wordsRead_ = 0;
  SpvId block_;
};

}  // namespace shaderd::spirv
