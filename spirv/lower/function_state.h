// What the lowering keeps while it writes one function.
#pragma once

#include <array>
#include <vector>

#include "frontend/model/program.h"
#include "spirv/ir/builder.h"
#include "spirv/ir/shader.h"
#include "spirv/lower/values/value.h"

namespace shaderd::spirv {

/// One run of a body: a function, an initializer or a default argument.
struct Activation {
  struct LocalUse {
    bool isNamed = false;
    /// By anything but its initializer.
    bool isWritten = false;
  };

  const Body* body = nullptr;
  /// The index of the item that the body's ranges are relative to.
  std::uint32_t item = Origin::kNowhere;
  /// By `LocalId`.
  std::vector<Place> locals;
  std::vector<LocalUse> uses;
  /// What `This` denotes.
  Place object;
  /// What `Placeholder` denotes, inside a compound assignment.
  std::array<Value, 2> placeholders;
  bool hasPreciseResult = false;
};

struct FunctionState {
  Builder builder;
  /// The stage of the entry point that the function is written for.
  Stage stage = Stage::Any;
  Activation* activation = nullptr;
  /// The loops and switches that are open.
  SmallVector<SpvId, 8> breakTargets;
  /// The last instruction for which it is decided whether it has `RelaxedPrecision`.
  SpvId lastWithPrecision;
  /// See `SpecializationScope`.
  bool isSpecializing = false;
  std::size_t openDefaultArguments = 0;

  /// The items whose bodies went into it.
  std::vector<std::uint32_t> itemsRead;
  std::vector<Finding> findings;
};

}  // namespace shaderd::spirv
