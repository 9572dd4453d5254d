#include "protocol/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace shaderd::protocol {
namespace {

/// The bytes of the first character of `text`. A byte that starts no valid sequence is a character by itself.
std::uint32_t sequenceLength(std::string_view text) {
  const auto length = static_cast<std::uint32_t>(std::countl_one(static_cast<unsigned char>(text.front())));
  if (length < 2 || length > 4 || length > text.size()) {
    return 1;
  }
  const auto continues = [](unsigned char byte) { return std::countl_one(byte) == 1; };
  return std::all_of(text.begin() + 1, text.begin() + length, continues) ? length : 1;
}

constexpr std::uint32_t kRunBytes = 32;

/// Lets a very long line be measured in large steps.
bool startsWithAsciiRun(std::string_view text) {
  std::array<std::uint64_t, kRunBytes / 8> words{};
  if (text.size() < kRunBytes) {
    return false;
  }
  std::memcpy(words.data(), text.data(), kRunBytes);
  return ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) == 0;
}

std::uint32_t codeUnits(std::uint32_t bytes, PositionEncoding encoding) {
  if (encoding == PositionEncoding::Utf8) {
    return bytes;
  }
  return bytes == 4 ? 2 : 1;
}

}  // namespace

std::uint32_t encodedLength(std::string_view text, PositionEncoding encoding) {
  std::uint32_t units = 0;
  while (!text.empty()) {
    if (startsWithAsciiRun(text)) {
      units += kRunBytes;
      text.remove_prefix(kRunBytes);
      continue;
    }
    const std::uint32_t bytes = sequenceLength(text);
    units += codeUnits(bytes, encoding);
    text.remove_prefix(bytes);
  }
  return units;
}

std::uint32_t byteColumn(std::string_view line, std::uint32_t character, PositionEncoding encoding) {
  std::uint32_t column = 0;
  std::uint32_t units = 0;
  while (column < line.size()) {
    const std::uint32_t bytes = sequenceLength(line.substr(column));
    units += codeUnits(bytes, encoding);
    if (units > character) {
      break;
    }
    column += bytes;
  }
  return column;
}

}  // namespace shaderd::protocol
