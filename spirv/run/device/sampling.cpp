#include "spirv/run/device/sampling.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shaderd::spirv::run {
namespace {

constexpr std::int32_t kCubeFaces = 6;

/// The axes of a direction that run along the width and the height of a cube's face, with their signs.
struct CubeFace {
  std::size_t across;
  float acrossSign;
  std::size_t down;
  float downSign;
};

constexpr std::array<CubeFace, kCubeFaces> kFaces = {
    {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1}}};

std::int32_t faceOf(const Point& direction) {
  const Point size = {std::abs(direction[0]), std::abs(direction[1]), std::abs(direction[2])};
  const std::int32_t lesser = size[1] >= size[0] ? 1 : 0;
  const std::int32_t axis = size[2] >= size[lesser] ? 2 : lesser;
  return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

/// From 0 to 1 on the face.
Point projectOnFace(const Point& direction, std::int32_t face) {
  const CubeFace& axes = kFaces[face];
  const float scale = 0.5F / std::abs(direction[face / 2]);
  return {0.5F + scale * axes.acrossSign * direction[axes.across], 0.5F + scale * axes.downSign * direction[axes.down],
          0};
}

/// Defined for every float.
std::int32_t floorOf(float value) {
  constexpr float kFar = 0x1p29F;
  const float bounded = value > -kFar ? std::min(value, kFar) : -kFar;
  const auto whole = static_cast<std::int32_t>(bounded);
  return whole - (static_cast<float>(whole) > bounded ? 1 : 0);
}

std::array<float, 4> mix(std::array<float, 4> from, const std::array<float, 4>& to, float share) {
  for (std::size_t channel = 0; channel < from.size(); ++channel) {
    from[channel] += share * (to[channel] - from[channel]);
  }
  return from;
}

/// The texel of a cube that stands where `at` lies beyond the edge of its face.
TexelIndex crossEdge(const TexelIndex& at, std::int32_t side) {
  const std::int32_t face = at[2] % kCubeFaces;
  const auto centred = [&](std::int32_t index) {
    return static_cast<float>(2 * index + 1 - side) / static_cast<float>(side);
  };
  Point direction{};
  direction[face / 2] = face % 2 == 0 ? 1 : -1;
  direction[kFaces[face].across] = kFaces[face].acrossSign * centred(at[0]);
  direction[kFaces[face].down] = kFaces[face].downSign * centred(at[1]);
  const std::int32_t neighbour = faceOf(direction);
  const Point point = projectOnFace(direction, neighbour);
  const auto indexOf = [&](float share) { return std::clamp(floorOf(share * static_cast<float>(side)), 0, side - 1); };
  return {indexOf(point[0]), indexOf(point[1]), at[2] - face + neighbour};
}

}  // namespace

Sampling::Sampling(const Image& image, const Sampler& sampler, Dim dimension, bool holdsIntegers)
    : image_(image),
      sampler_(sampler),
      dimension_(dimension),
      axisCount_(dimension == Dim::Dim1D ? 1 : 2 + (dimension == Dim::Dim3D ? 1 : 0)) {
  sampler_.isLinear = sampler.isLinear && !holdsIntegers;
  if (dimension == Dim::Rect) {
    sampler_.usesMipLevels = false;
    sampler_.wrap = std::max(sampler.wrap, Sampler::Wrap::Clamp);
  }
}

float Sampling::clampLevel(float level) const {
  const auto last = static_cast<float>(sampler_.usesMipLevels ? image_.levels.size() - 1 : 0);
  const float clamped = level > 0 ? std::min(level, last) : 0;
  return sampler_.isLinear ? clamped : std::ceil(clamped + 0.5F) - 1;
}

Sampling::Position Sampling::locate(const Lookup& lookup, const ImageLevel& level) const {
  const bool isCube = dimension_ == Dim::Cube;
  const std::int32_t layerCount = isCube ? std::max(level.size[2] / kCubeFaces, 1) : level.size[2];
  Position position{lookup.point,
                    lookup.layer > 0 ? std::min(floorOf(std::nearbyint(lookup.layer)), layerCount - 1) : 0};
  if (isCube) {
    const std::int32_t face = faceOf(lookup.point);
    position = {projectOnFace(lookup.point, face), position.layer * kCubeFaces + face};
  }
  for (std::size_t axis = 0; axis < axisCount_; ++axis) {
    position.point[axis] *= dimension_ == Dim::Rect ? 1 : static_cast<float>(level.size[axis]);
    position.point[axis] += static_cast<float>(lookup.offset[axis]);
  }
  return position;
}

std::int32_t Sampling::wrap(std::int32_t index, std::int32_t size) const {
  const auto modulo = [&](std::int32_t period) {
    return std::has_single_bit(static_cast<Word>(period)) ? index & (period - 1) : (index % period + period) % period;
  };
  switch (sampler_.wrap) {
    case Sampler::Wrap::Repeat:
      return modulo(size);
    case Sampler::Wrap::Mirror:
      return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case Sampler::Wrap::Clamp:
      return std::clamp(index, 0, size - 1);
    default:
      return index;
  }
}

Sampling::Colour Sampling::fetch(const ImageLevel& level, TexelIndex at, const Lookup& lookup) const {
  if (!level.has(at) && dimension_ == Dim::Cube) {
    const TexelIndex inside = {std::clamp(at[0], 0, level.size[0] - 1), std::clamp(at[1], 0, level.size[1] - 1), at[2]};
    // Three faces meet at a corner, so the fourth texel is the mean of theirs.
    if (inside[0] != at[0] && inside[1] != at[1]) {
      const Colour beside =
          mix(fetch(level, {at[0], inside[1], at[2]}, lookup), fetch(level, {inside[0], at[1], at[2]}, lookup), 0.5F);
      return mix(beside, fetch(level, inside, lookup), 1.0F / 3);
    }
    at = crossEdge(at, level.size[0]);
  } else if (!level.has(at)) {
    for (std::size_t axis = 0; axis < axisCount_; ++axis) {
      at[axis] = wrap(at[axis], level.size[axis]);
    }
  }
  const Colour colour = level.has(at) ? std::bit_cast<Colour>(level.texels[level.positionOf(at)]) : Colour{};
  if (!lookup.reference) {
    return colour;
  }
  const int order = (*lookup.reference >= colour[0] ? 1 : 0) + (*lookup.reference > colour[0] ? 1 : 0);
  return {static_cast<float>(static_cast<int>(sampler_.comparison) >> order & 1), 0, 0, 1};
}

Sampling::Colour Sampling::filter(const Lookup& lookup, const ImageLevel& level) const {
  const Position position = locate(lookup, level);
  TexelIndex first = {0, 0, position.layer};
  Point share{};
  for (std::size_t axis = 0; axis < axisCount_; ++axis) {
    const float corner = position.point[axis] - (sampler_.isLinear ? 0.5F : 0);
    first[axis] = floorOf(corner);
    share[axis] = corner - static_cast<float>(first[axis]);
  }
  if (!sampler_.isLinear) {
    return fetch(level, first, lookup);
  }
  Colour sum{};
  for (std::int32_t corner = 0; corner < 1 << axisCount_; ++corner) {
    const TexelIndex step = {corner & 1, corner >> 1 & 1, corner >> 2};
    const auto weightAlong = [&](std::size_t axis) { return step[axis] != 0 ? share[axis] : 1 - share[axis]; };
    const float weight = weightAlong(0) * weightAlong(1) * weightAlong(2);
    if (weight > 0) {
      const Colour colour = fetch(level, {first[0] + step[0], first[1] + step[1], first[2] + step[2]}, lookup);
      for (std::size_t channel = 0; channel < sum.size(); ++channel) {
        sum[channel] += weight * colour[channel];
      }
    }
  }
  return sum;
}

Sampling::Colour Sampling::filterPlane(float u, float v, const ImageLevel& level) const {
  const float x = u * static_cast<float>(level.size[0]) - 0.5F;
  const float y = v * static_cast<float>(level.size[1]) - 0.5F;
  const std::int32_t left = floorOf(x);
  const std::int32_t top = floorOf(y);
  const float across = x - static_cast<float>(left);
  const float down = y - static_cast<float>(top);
  // A texel without weight must not be read, since it may hold a NaN.
  const std::array columns = {wrap(left, level.size[0]), wrap(left + (across > 0 ? 1 : 0), level.size[0])};
  const std::array rows = {wrap(top, level.size[1]), wrap(top + (down > 0 ? 1 : 0), level.size[1])};
  const auto at = [&](std::size_t column, std::size_t row) {
    return std::bit_cast<Colour>(level.texels[level.positionOf({columns[column], rows[row], 0})]);
  };
  return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), down);
}

template <typename Filter>
Texel Sampling::mixLevels(float level, Filter filterLevel) const {
  const float clamped = clampLevel(level);
  const auto finer = static_cast<std::int32_t>(clamped);
  const Colour colour = filterLevel(image_.levels[finer]);
  const float share = clamped - static_cast<float>(finer);
  return std::bit_cast<Texel>(share > 0 ? mix(colour, filterLevel(image_.levels[finer + 1]), share) : colour);
}

Texel Sampling::sample(const Lookup& lookup, float level) const {
  return mixLevels(level, [&](const ImageLevel& each) { return filter(lookup, each); });
}

[[gnu::flatten]] Texel Sampling::samplePlane(float u, float v, float level) const {
  if (!sampler_.isLinear || sampler_.wrap == Sampler::Wrap::Border) {
    return sample({{u, v, 0}}, level);
  }
  return mixLevels(level, [&](const ImageLevel& each) { return filterPlane(u, v, each); });
}

Texel Sampling::gather(const Lookup& lookup, Word channel) const {
  const ImageLevel& level = image_.levels.front();
  const Position position = locate(lookup, level);
  const std::int32_t x = floorOf(position.point[0] - 0.5F);
  const std::int32_t y = floorOf(position.point[1] - 0.5F);
  const auto at = [&](std::int32_t column, std::int32_t row) {
    return std::bit_cast<Texel>(fetch(level, {column, row, position.layer}, lookup))[channel % 4];
  };
  return {at(x, y + 1), at(x + 1, y + 1), at(x + 1, y), at(x, y)};
}

}  // namespace shaderd::spirv::run
