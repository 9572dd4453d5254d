#include "frontend/lex/number.h"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <string>

#include "frontend/lex/characters.h"

namespace shaderd {
namespace {

/// `digits` lacks its `0x`. The point is the C locale's, which shaderd never leaves.
fast_float::from_chars_result readHexadecimalFloat(std::string_view digits, double& value) {
  const std::string text = "0x" + std::string(digits);
  char* end = nullptr;
  value = std::strtod(text.c_str(), &end);
  const std::ptrdiff_t length = end - text.c_str() - 2;
  return {digits.data() + std::max<std::ptrdiff_t>(length, 0), length > 0 ? std::errc() : std::errc::invalid_argument};
}

std::optional<NumberParts> splitFloat(std::string_view digits, int base) {
  NumberParts parts{.isFloat = true, .base = base};
  const auto [end, error] = base == 16
                                ? readHexadecimalFloat(digits, parts.floating)
                                : fast_float::from_chars(digits.data(), digits.data() + digits.size(), parts.floating);
  if (error == std::errc::invalid_argument) {
    return std::nullopt;
  }
  parts.suffix = digits.substr(end - digits.data());
  return parts;
}

}  // namespace

std::optional<NumberParts> splitNumber(std::string_view spelling) {
  const bool isHexadecimal = spelling.starts_with("0x") || spelling.starts_with("0X");
  const bool isBinary = spelling.starts_with("0b") || spelling.starts_with("0B");
  const std::string_view digits = spelling.substr(isHexadecimal || isBinary ? 2 : 0);

  const auto isOfBase = [isHexadecimal](char c) {
    return isDigit(c) || (isHexadecimal && ((c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')));
  };
  const auto afterDigits = std::ranges::find_if_not(digits, isOfBase);
  const char mark = afterDigits != digits.end() ? *afterDigits : '\0';
  if (mark == '.' || (isHexadecimal ? mark == 'p' || mark == 'P' : mark == 'e' || mark == 'E')) {
    return isBinary ? std::nullopt : splitFloat(digits, isHexadecimal ? 16 : 10);
  }

  NumberParts parts;
  if (isHexadecimal || isBinary) {
    parts.base = isHexadecimal ? 16 : 2;
  } else if (digits.size() > 1 && digits[0] == '0' && isDigit(digits[1])) {
    parts.base = 8;
  }
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), parts.integer, parts.base);
  parts.overflows = error == std::errc::result_out_of_range;
  parts.floating = static_cast<double>(parts.integer);
  parts.suffix = digits.substr(end - digits.data());
  if (error == std::errc::invalid_argument || (!parts.suffix.empty() && isDigit(parts.suffix.front()))) {
    return std::nullopt;
  }
  return parts;
}

std::optional<NumberParts> splitNumber(std::string_view spelling, bool hasWholeFloats) {
  const bool isWholeFloat = hasWholeFloats && (spelling.ends_with('f') || spelling.ends_with('F')) &&
                            std::all_of(spelling.begin(), spelling.end() - 1, isDigit);
  return isWholeFloat ? splitFloat(spelling, 10) : splitNumber(spelling);
}

}  // namespace shaderd
