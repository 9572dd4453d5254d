#include "server/project/support/text_encoding.h"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/convert.hpp>
#include <cstdint>
#include <functional>
#include <numeric>

#include "frontend/lex/characters.h"

namespace shaderd::server {
namespace {

namespace utf = boost::nowide::utf;

/// The byte-order marks, by `TextEncoding`.
constexpr auto kMarks = std::to_array<std::string_view>({"", kByteOrderMark, "\xFF\xFE", "\xFE\xFF", ""});

/// The characters of the bytes from 0x80 to 0x9F. The five bytes that have none stand for themselves.
constexpr std::u16string_view kWindows1252 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
static_assert(kWindows1252.size() == 0x20);

std::string_view markOf(TextEncoding encoding) {
  return kMarks[static_cast<std::size_t>(encoding)];
}

TextEncoding markedEncoding(std::string_view bytes) {
  const auto mark =
      std::ranges::find_if(kMarks, [bytes](std::string_view it) { return !it.empty() && bytes.starts_with(it); });
  return mark == kMarks.end() ? TextEncoding::Utf8 : static_cast<TextEncoding>(mark - kMarks.begin());
}

bool isUtf16(TextEncoding encoding) {
  return encoding == TextEncoding::Utf16LittleEndian || encoding == TextEncoding::Utf16BigEndian;
}

bool isUtf8(std::string_view bytes) {
  constexpr std::ptrdiff_t kBlock = 64;
  for (auto at = bytes.begin(); at != bytes.end();) {
    if (bytes.end() - at >= kBlock && isAscii(std::accumulate(at, at + kBlock, '\0', std::bit_or<char>()))) {
      at += kBlock;
    } else if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, bytes.end()))) {
      return false;
    }
  }
  return true;
}

/// The UTF-16 unit that starts at a byte, in any encoding but UTF-8.
char16_t unitAt(std::string_view bytes, std::size_t at, TextEncoding encoding) {
  const auto first = static_cast<unsigned char>(bytes[at]);
  if (!isUtf16(encoding)) {
    return first >= 0x80 && first < 0xA0 ? kWindows1252[first - 0x80] : first;
  }
  const auto second = static_cast<unsigned char>(bytes[at + 1]);
  return encoding == TextEncoding::Utf16BigEndian ? first << 8 | second : second << 8 | first;
}

char toWindows1252(char16_t unit) {
  if (unit < 0x80 || (unit >= 0xA0 && unit <= 0xFF)) {
    return static_cast<char>(unit);
  }
  const std::size_t index = kWindows1252.find(unit);
  return index != std::u16string_view::npos ? static_cast<char>(0x80 + index) : '?';
}

}  // namespace

TextEncoding encodingOf(std::string_view bytes) {
  const TextEncoding marked = markedEncoding(bytes);
  return marked != TextEncoding::Utf8 || isUtf8(bytes) ? marked : TextEncoding::Windows1252;
}

bool isBinary(std::string_view bytes) {
  constexpr std::size_t kMaxSamples = 2048;
  constexpr std::size_t kMaxStrays = 16;
  const TextEncoding encoding = markedEncoding(bytes);
  const std::size_t width = isUtf16(encoding) ? 2 : 1;
  const std::size_t step = width * (1 + bytes.size() / kMaxSamples);
  std::size_t strays = 0;
  for (std::size_t at = 0; at + width <= bytes.size(); at += step) {
    const char16_t unit = unitAt(bytes, at, encoding);
    strays += unit < '\t' || (unit > '\r' && unit < ' ' && unit != '\033') ? 1 : 0;
  }
  return strays > kMaxStrays;
}

std::string decodeText(std::string bytes) {
  const TextEncoding encoding = markedEncoding(bytes);
  bytes.erase(0, markOf(encoding).size());
  if (!isUtf16(encoding) && isUtf8(bytes)) {
    return bytes;
  }
  const std::size_t width = isUtf16(encoding) ? 2 : 1;
  std::u16string units;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    units += unitAt(bytes, at, encoding);
  }
  return utf::convert_string<char>(units.data(), units.data() + units.size());
}

std::string encodeText(std::string_view text, TextEncoding encoding) {
  std::string bytes(markOf(encoding));
  if (encoding == TextEncoding::Utf8 || encoding == TextEncoding::Utf8WithMark) {
    return bytes.append(text);
  }
  for (const char16_t unit : utf::convert_string<char16_t>(text.data(), text.data() + text.size())) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit);
    if (isUtf16(encoding)) {
      bytes += encoding == TextEncoding::Utf16BigEndian ? std::string{high, low} : std::string{low, high};
    } else {
      bytes += toWindows1252(unit);
    }
  }
  return bytes;
}

}  // namespace shaderd::server
