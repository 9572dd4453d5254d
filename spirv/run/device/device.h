// The memory and the resources that a shader runs against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "spirv/run/device/sampling.h"
#include "spirv/run/device/types.h"
#include "spirv/run/inputs.h"

namespace shaderd::spirv::run {

struct Buffer {
  std::string name;
  std::vector<std::byte> bytes;
  bool isWritable = false;
  /// Each workgroup gets it anew.
  bool isShared = false;
  /// Its users order their accesses in ways that are not followed, or it is initialized: so it is not checked.
  bool isTrusted = false;

  bool has(std::uint64_t offset, Word size) const { return offset + size <= bytes.size(); }
  /// Past the end, these give zero and do nothing.
  Word read(std::uint64_t offset, Word size) const {
    Word word = 0;
    if (size == kWordBytes && has(offset, kWordBytes)) {
      std::memcpy(&word, bytes.data() + offset, kWordBytes);
    } else if (has(offset, size)) {
      std::memcpy(&word, bytes.data() + offset, size);
    }
    return word;
  }
  void write(std::uint64_t offset, Word size, Word word) {
    if (has(offset, size)) {
      std::memcpy(bytes.data() + offset, &word, size);
    }
  }
};

struct BoundImage {
  std::string name;
  std::shared_ptr<const Image> image;
  /// Its first level, if the shader may write it.
  ImageLevel* writable = nullptr;
  TexelFormat format;
  /// "SET.BINDING", if it has one to itself.
  std::string binding;
  /// Whether it is the test pattern, which stands for an image of any size.
  bool isPattern = false;
};

/// A global variable that lives in buffers.
struct BoundResource {
  /// An array of blocks has a buffer for each element; `region` is then the element's.
  Word firstBuffer = 0;
  Word bufferCount = 1;
  bool isArrayOfBlocks = false;
  Region region;
  /// What the source writes for a part of it: its name, and the path within it that this stands for. A block without
  /// a name has one for each member.
  struct Alias {
    std::string name;
    Region region;
  };
  std::vector<Alias> aliases;
  std::string name;
  /// "SET.BINDING", or empty.
  std::string key;
};

struct Device {
  std::vector<Buffer> buffers;
  /// Neither is empty, so that any word can serve as a handle.
  std::vector<BoundImage> images;
  std::vector<Sampler> samplers;
  /// In the order of their variables.
  std::vector<BoundResource> bindings;
  std::unordered_map<SpvId, std::size_t> bindingOfVariable;
  /// The values that the user has given to varyings, as words.
  std::unordered_map<SpvId, std::vector<Word>> varyings;
  /// For `Picture::inputs`.
  Json controls = Json::array();

  BoundImage& imageAt(Word handle) { return images[handle < images.size() ? handle : 0]; }
  const Sampler& samplerAt(Word handle) const { return samplers[handle < samplers.size() ? handle : 0]; }
};

}  // namespace shaderd::spirv::run
