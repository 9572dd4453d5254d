// Where values start to differ between the threads of a set, and where they stop.
#pragma once

#include <array>
#include <cstdint>

#include "spirv/ir/shader.h"

namespace shaderd::spirv {

/// A bit for each component of a vector. Any other value has all bits or none.
using ComponentMask = std::uint32_t;
inline constexpr ComponentMask kEveryComponent = ~ComponentMask{0};

enum class ThreadSet : std::uint8_t {
  /// The invocations that a barrier waits for: a workgroup, or the invocations of a patch.
  Workgroup,
  /// The invocations that execute an instruction together, and so share its descriptors.
  Subgroup,
  /// The four pixels that a derivative compares.
  Quad,
};

class VaryingSources {
 public:
  VaryingSources(const Module& module, const Shader& shader, const ShaderEntry& entry, const Function& function,
                 ThreadSet threads);

  /// The components of a result that vary even if no operand does.
  ComponentMask ownVariationOf(SpvId id) const;
  /// Whether a result is uniform although an operand varies.
  bool isUniformAnyway(SpvId id) const;
  /// Whether each thread has its own variables of that class.
  bool isOwnMemory(StorageClass storage) const;
  bool hasOneThread() const { return sizes_ == std::array<Word, 3>{1, 1, 1}; }

 private:
  void readWorkgroupSize(const Shader& shader, const ShaderEntry& entry);
  ComponentMask variationOfInput(SpvId pointer) const;
  bool isFlat(SpvId pointer) const;
  /// For a value that is a uniform multiple of N plus a thread's number below N, that N; else 0.
  Word blockSizeOf(SpvId value, int depth = 0) const;
  bool isMultipleOf(SpvId value, Word factor) const;

  const Module& module_;
  const Function& function_;
  Stage stage_;
  ThreadSet threads_;
  /// Of the workgroup; 0 where it is not known.
  std::array<Word, 3> sizes_ = {};
};

}  // namespace shaderd::spirv
