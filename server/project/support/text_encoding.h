// The encodings that editors save text in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shaderd::server {

/// `Windows1252` is Latin-1 with printable characters in place of its control codes.
enum class TextEncoding : std::uint8_t { Utf8, Utf8WithMark, Utf16LittleEndian, Utf16BigEndian, Windows1252 };

/// UTF-16 is known by its byte-order mark. What has none and is not UTF-8 counts as Windows-1252.
TextEncoding encodingOf(std::string_view bytes);

/// Whether a sample from all over `bytes` has more control characters than any text has by accident.
bool isBinary(std::string_view bytes);

/// UTF-8 without a byte-order mark.
std::string decodeText(std::string bytes);

/// The reverse. A character that the encoding lacks becomes a question mark.
std::string encodeText(std::string_view text, TextEncoding encoding);

}  // namespace shaderd::server
