// Every access to a texture or a storage image, in both languages.
#pragma once

#include <cstdint>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// The operands by their roles; see docs/builtins.md. One of type `void` is absent.
struct ImageAccess {
  enum class Kind : std::uint8_t { Sample, Gather, Fetch, Read, Write, Footprint };

  Kind kind = Kind::Sample;
  Value image;
  /// May have more components than the image needs.
  Value coordinate;
  Value sampler;
  Value bias;
  Value lod;
  Value minLod;
  Value gradX;
  Value gradY;
  Value offset;
  Value offsets;
  Value reference;
  Value divisor;
  Value component;
  Value sample;
  Value value;
  Value granularity;
  Value coarse;
  bool wantsResidency = false;
};

struct Texel {
  Value value;
  /// An `int`, if it was wanted.
  Value residency;
};

/// Chooses the instruction and its image operands, and fits the texel to `texelType`.
Texel accessImage(Context& context, ImageAccess access, TypeId texelType);

/// The place of a texel, for atomic operations. `sample` may be absent.
Place texelPlace(Context& context, const Value& image, const Value& coordinate, const Value& sample, TypeId type);
/// The extents and the number of layers, converted to `type`. `lod` may be absent.
Value querySize(Context& context, const Value& image, const Value& lod, TypeId type);

/// The level that sampling would read, and the level of detail before clamping.
Value queryLod(Context& context, const Value& image, const Value& sampler, const Value& coordinate);

/// The loaded image, taken out of a combined sampler.
SpvId imageOf(Context& context, const Value& image);
/// The loaded image with its sampler. `sampler` is absent if `image` has its own.
SpvId sampledImageOf(Context& context, const Value& image, const Value& sampler);
/// The type of the components of a texel in SPIR-V, for the type of an image or a sampled image.
Scalar sampledScalarOf(const Module& module, SpvId imageType);
/// The leading components of a coordinate.
Value cutCoordinate(Context& context, const Value& coordinate, std::uint32_t count);

}  // namespace shaderd::spirv
