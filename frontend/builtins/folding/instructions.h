// The arithmetic of SPIR-V's instructions, on constants.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/model/constant.h"

namespace shaderd::builtins {

/// A scalar, vector or matrix whose value is known.
struct Known {
  const Type* type = nullptr;
  std::vector<Component> components;

  /// A single component stands for every index.
  Component at(std::size_t index) const { return components[components.size() == 1 ? 0 : index]; }
};

using Components = std::vector<Component>;

// Each gives the components of a result of type `result`, not yet fitted to it; or nothing for another instruction.

std::optional<Components> foldPerComponent(std::string_view instruction, std::span<const Known> operands,
                                           const Type& result);
std::optional<Components> foldGeometry(std::string_view instruction, std::span<const Known> operands,
                                       const Type& result);
std::optional<Components> foldPacking(std::string_view instruction, std::span<const Known> operands,
                                      const Type& result);

}  // namespace shaderd::builtins
