// Makes the images and the samplers of a device, as the inputs describe them or by default.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "spirv/run/device/device.h"

namespace shaderd::spirv::run {

/// The operands of `OpTypeImage`.
struct ImageType {
  SpvId component;
  Dim dimension;
  bool isArrayed;
  bool isStorage;
  TexelFormat format;

  /// Also of a sampled image's.
  static ImageType of(const Module& module, SpvId type);

  /// How many coordinates give a texel's place in one layer.
  Word axisCount() const;
};

/// Counts the bytes of a device, and refuses too many.
class Allowance {
 public:
  void take(std::uint64_t bytes);

 private:
  std::uint64_t taken_ = 0;
};

class ImageMaker {
 public:
  /// `storageSize` is that of a storage image about which nothing is said.
  ImageMaker(Types& types, const Inputs& inputs, Allowance& allowance, const TexelIndex& storageSize)
      : types_(types), inputs_(inputs), allowance_(allowance), storageSize_(storageSize) {}

  /// `given` is null, a file's name, or an object with "file", or with "size" and "texels" or "words".
  BoundImage makeImage(const ImageType& type, bool isReadOnly, const Json& given, const std::string& name);

 private:
  TexelIndex defaultSize(const ImageType& type, bool isWritable) const;
  ImageLevel allocate(const TexelIndex& size, const Texel& texel);
  ImageLevel readListed(const ImageType& type, bool isWritable, const Json& given, const std::string& name);
  ImageLevel adapt(const ImageLevel& picture, const ImageType& type);

  Types& types_;
  const Inputs& inputs_;
  Allowance& allowance_;
  TexelIndex storageSize_;
  /// By size, and by whether they are volumes and hold integers.
  std::map<std::tuple<TexelIndex, bool, bool>, std::shared_ptr<const Image>> patterns_;
};

/// `given` may have "filter", "wrap", "mipmaps" and "compare".
Sampler makeSampler(const Json& given, const std::string& name);

}  // namespace shaderd::spirv::run
