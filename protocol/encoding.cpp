#include "protocol/encoding.h"

#include <boost/nowide/utf/utf.hpp>
#include <functional>
#include <numeric>

namespace shaderd::protocol {
namespace {

/// The bytes of the first character of `text`. A byte that starts no valid sequence is a character by itself.
std::uint32_t sequenceLength(std::string_view text) {
  namespace utf = boost::nowide::utf;
  const char* end = text.data();
  const bool isValid = utf::is_valid_codepoint(utf::utf_traits<char>::decode(end, text.data() + text.size()));
  return isValid ? static_cast<std::uint32_t>(end - text.data()) : 1;
}

std::uint32_t codeUnits(std::uint32_t bytes, PositionEncoding encoding) {
  if (encoding == PositionEncoding::Utf8) {
    return bytes;
  }
  return bytes == 4 ? 2 : 1;
}

}  // namespace

std::uint32_t encodedLength(std::string_view text, PositionEncoding encoding) {
  // Most lines are ASCII, and a loop without an exit, which compilers vectorize, finds that out quickly.
  if (encoding == PositionEncoding::Utf8 ||
      std::accumulate(text.begin(), text.end(), std::uint8_t{}, std::bit_or<std::uint8_t>()) < 0x80) {
    return static_cast<std::uint32_t>(text.size());
  }
  std::uint32_t units = 0;
  while (!text.empty()) {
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
