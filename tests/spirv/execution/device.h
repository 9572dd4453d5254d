// Runs compute shaders on Mesa's lavapipe, a Vulkan driver that needs no graphics card.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace shaderd::test {

using Words = std::vector<std::uint32_t>;

struct Dispatch {
  /// The storage buffers of set 0, by binding.
  std::vector<Words> buffers;
  /// By specialization id.
  std::map<std::uint32_t, std::uint32_t> constants;
};

/// Runs one workgroup of the entry point `main`, and gives the buffers afterwards. Nothing if there is no such driver.
std::optional<std::vector<Words>> runOnDevice(std::string_view module, const Dispatch& dispatch);

}  // namespace shaderd::test
