// The named `uint` constants that HLSL provides.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace shaderd::hlsl {

inline constexpr std::uint32_t kRayForcesTwoStates = 0x400;

struct ConstantRow {
  std::string_view name;
  std::uint32_t value;
  std::string_view documentation;
};

std::span<const ConstantRow> constantRows();
/// Null for an unknown name.
const ConstantRow* findConstantRow(std::string_view name);

}  // namespace shaderd::hlsl
