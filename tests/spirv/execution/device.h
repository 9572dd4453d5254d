// Runs compute shaders on Mesa's lavapipe, a Vulkan driver that needs no graphics card.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "spirv/run/device/image.h"

namespace shaderd::test {

using Words = std::vector<std::uint32_t>;

struct DeviceTexture {
  enum class Kind : std::uint8_t { Flat, Array, Volume, Cube, Storage };

  Kind kind = Kind::Flat;
  /// Of floats.
  spirv::run::Image image;
  /// As in a run's inputs.
  std::string_view filter = "linear";
  std::string_view wrap = "repeat";
  /// Whether its first channel is a depth, which the sampler compares by "less or equal".
  bool isShadow = false;
};

struct Dispatch {
  /// The storage buffers of set 0, by binding.
  std::vector<Words> buffers;
  /// By specialization id.
  std::map<std::uint32_t, std::uint32_t> constants;
  /// They have the bindings after the buffers.
  std::vector<DeviceTexture> textures;
};

/// Whether the driver is the one among the reference programs. Debian's lacks features, and crashes on some shaders.
bool hasCurrentDriver();

/// Runs one workgroup of the entry point `main`, and gives the buffers afterwards. Nothing if there is no such driver.
std::optional<std::vector<Words>> runOnDevice(std::string_view module, const Dispatch& dispatch);

}  // namespace shaderd::test
