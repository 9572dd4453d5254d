// What the rest of a module needs to know of a function, so that nothing else has to read its instructions.
#pragma once

#include <memory>
#include <vector>

#include "spirv/ir/function.h"

namespace shaderd::spirv {

enum class Trait : std::uint8_t {
  /// It has an instruction that legalization must replace.
  Unresolved,
  VaryingOffset,
  Precise,
  NonUniform,
  TakesDerivatives,
  WorksOnQuads,
  /// It may end the invocation.
  Aborts,
  SetsMeshOutputs,
  /// It names the scope `Device`, which the Vulkan memory model makes optional.
  UsesDeviceScope,
};

using Traits = Flags<Trait, std::uint16_t>;

struct Summary {
  /// The symbols that its instructions name, in the order of their first use; functions are in `callees` alone.
  std::vector<SpvId> symbols;
  /// The global variables among them.
  std::vector<SpvId> variables;
  std::vector<SpvId> callees;
  /// The function's own, and those of its instructions.
  Needs needs;
  Traits traits;
  /// The narrow types that it computes with, beyond loading, storing and widening.
  NarrowTypes computedTypes = 0;
};

/// A function that is not changed any more, so that shaders, caches and threads can share it.
struct SealedFunction : Function {
  Summary summary;
};

using FunctionRef = std::shared_ptr<const SealedFunction>;

FunctionRef seal(const Module& module, Function function);

}  // namespace shaderd::spirv
