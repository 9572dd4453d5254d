#include "spirv/run/device/results.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "spirv/run/device/json_values.h"

namespace shaderd::spirv::run {
namespace {

Json wordsOfBytes(std::span<const std::byte> bytes) {
  std::vector<Word> words((bytes.size() + kWordBytes - 1) / kWordBytes);
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(words)).begin());
  return {{"words", words}};
}

void addBuffer(Types& types, const BoundResource& binding, const Buffer& buffer, const std::string& index,
               Json& values) {
  for (const BoundResource::Alias& alias : binding.aliases) {
    Json value = readValue(types, alias.region, buffer.bytes);
    if (!alias.region.isLaidOut || alias.region.type != binding.region.type) {
      values[alias.name + index] = std::move(value);
      continue;
    }
    for (const auto& member : value.items()) {
      values[alias.name + index + "." + member.key()] = std::move(member.value());
    }
  }
}

void addImage(Types& types, const BoundImage& image, Json& results) {
  Module& module = types.module();
  const TexelFormat& format = image.format;
  const SpvId integer = format.kind == TexelFormat::Kind::Int ? module.intType() : module.uintType();
  const auto channelCount = static_cast<Word>(std::ranges::count_if(format.bits, [](Word bits) { return bits != 0; }));
  const Region region{module.vectorType(format.holdsIntegers() ? integer : module.floatType(), channelCount)};
  Json texels = Json::array();
  std::vector<std::byte> bytes;
  for (const Texel& texel : image.writable->texels) {
    texels.push_back(readValue(types, region, std::as_bytes(std::span(texel))));
    const Texel packed = format.pack(texel);
    std::ranges::copy(std::as_bytes(std::span(packed)).first(format.byteCount()), std::back_inserter(bytes));
  }
  results["values"][image.name] = {{"size", image.writable->size}, {"texels", std::move(texels)}};
  if (!image.binding.empty()) {
    results["bindings"][image.binding] = wordsOfBytes(bytes);
  }
}

}  // namespace

Json readResults(Types& types, const Device& device) {
  Json results = {{"values", Json::object()}, {"bindings", Json::object()}};
  for (const BoundResource& binding : device.bindings) {
    for (Word element = 0; element < binding.bufferCount; ++element) {
      const Buffer& buffer = device.buffers[binding.firstBuffer + element];
      if (!buffer.isWritable || buffer.isShared) {
        continue;
      }
      const std::string index = binding.isArrayOfBlocks ? "[" + std::to_string(element) + "]" : "";
      addBuffer(types, binding, buffer, index, results["values"]);
      if (!binding.key.empty()) {
        results["bindings"][binding.key + (element != 0 ? index : "")] = wordsOfBytes(buffer.bytes);
      }
    }
  }
  for (const BoundImage& image : device.images) {
    if (image.writable != nullptr) {
      addImage(types, image, results);
    }
  }
  return results;
}

}  // namespace shaderd::spirv::run
