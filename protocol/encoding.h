// Conversions between byte columns and the columns that a client counts.
#pragma once

#include <cstdint>
#include <string_view>

namespace shaderd::protocol {

enum class PositionEncoding { Utf8, Utf16 };

/// How many code units the UTF-8 `text` has in `encoding`.
std::uint32_t encodedLength(std::string_view text, PositionEncoding encoding);

/// The byte offset in `line` of a client's `character`. One inside a character means its start; one past the end of
/// the line means the end.
std::uint32_t byteColumn(std::string_view line, std::uint32_t character, PositionEncoding encoding);

}  // namespace shaderd::protocol
