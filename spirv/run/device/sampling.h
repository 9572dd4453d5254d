// Filtering, as the chapter "Sampling" of Vulkan's specification has it, without anisotropy.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "spirv/run/device/image.h"

namespace shaderd::spirv::run {

struct Sampler {
  enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp, Border };
  /// A bit each for less, equal and greater: how the reference may compare with the texel.
  enum class Comparison : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

  bool isLinear = true;
  bool usesMipLevels = true;
  Wrap wrap = Wrap::Repeat;
  Comparison comparison = Comparison::LessEqual;
};

using Point = std::array<float, 3>;

/// One invocation's question.
struct Lookup {
  /// For a cube, a direction.
  Point point{};
  float layer = 0;
  TexelIndex offset{};
  std::optional<float> reference;
};

/// An image with a sampler, seen as an image type has it.
class Sampling {
 public:
  Sampling(const Image& image, const Sampler& sampler, Dim dimension, bool holdsIntegers);

  /// The level of detail that is used.
  float clampLevel(float level) const;

  Texel sample(const Lookup& lookup, float level) const;
  /// The same, and quicker, for a 2D image with no layers, offset or reference.
  Texel samplePlane(float u, float v, float level) const;
  /// One channel of the four texels that a linear filter would mix.
  Texel gather(const Lookup& lookup, Word channel) const;

 private:
  using Colour = std::array<float, 4>;

  /// A lookup's place in one level, in texels.
  struct Position {
    Point point;
    std::int32_t layer;
  };

  Position locate(const Lookup& lookup, const ImageLevel& level) const;
  std::int32_t wrap(std::int32_t index, std::int32_t size) const;
  Colour fetch(const ImageLevel& level, TexelIndex at, const Lookup& lookup) const;
  Colour filter(const Lookup& lookup, const ImageLevel& level) const;
  Colour filterPlane(float u, float v, const ImageLevel& level) const;
  /// `filterLevel` gives the colour in one level.
  template <typename Filter>
  Texel mixLevels(float level, Filter filterLevel) const;

  const Image& image_;
  Sampler sampler_;
  Dim dimension_;
  /// The number of axes along which it filters.
  std::size_t axisCount_;
};

}  // namespace shaderd::spirv::run
