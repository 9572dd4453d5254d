#include "spirv/listing/literal_text.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace shaderd::spirv {
namespace {

constexpr int kHexadecimal = 16;

template <typename... Arguments>
void appendChars(std::string& out, Arguments... arguments) {
  std::array<char, 32> buffer{};
  char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr;
  out.append(buffer.data(), end);
}

/// The one notation that has infinities, NaNs and subnormal numbers.
void appendHexFloat(std::string& out, std::uint64_t bits, int exponentBits, int fractionBits) {
  const std::uint64_t fractionMask = (std::uint64_t{1} << fractionBits) - 1;
  std::uint64_t fraction = bits & fractionMask;
  const auto biasedExponent = static_cast<int>(bits >> fractionBits & ((1U << exponentBits) - 1));
  out += (bits >> (exponentBits + fractionBits) & 1) != 0 ? "-0x" : "0x";
  if (biasedExponent == 0 && fraction == 0) {
    out += "0p+0";
    return;
  }
  int exponent = biasedExponent - ((1 << (exponentBits - 1)) - 1);
  if (biasedExponent == 0) {
    const int shift = fractionBits + 1 - static_cast<int>(std::bit_width(fraction));
    fraction = fraction << shift & fractionMask;
    exponent -= shift - 1;
  }
  out += fraction != 0 ? "1." : "1";
  for (fraction <<= 64 - fractionBits; fraction != 0; fraction <<= 4) {
    appendChars(out, fraction >> 60, kHexadecimal);
  }
  out += exponent < 0 ? "p" : "p+";
  appendChars(out, exponent);
}

template <typename Float>
bool appendDecimal(std::string& out, Float value) {
  const bool isPlain = std::isnormal(value) || value == 0;
  if (isPlain) {
    appendChars(out, value);
  }
  return isPlain;
}

void appendFloat(std::string& out, Word width, std::uint64_t bits) {
  if (width == 16) {
    appendHexFloat(out, bits, 5, 10);
  } else if (width == 32 && !appendDecimal(out, std::bit_cast<float>(static_cast<Word>(bits)))) {
    appendHexFloat(out, bits, 8, 23);
  } else if (width == 64 && !appendDecimal(out, std::bit_cast<double>(bits))) {
    appendHexFloat(out, bits, 11, 52);
  }
}

}  // namespace

void appendNumber(std::string& out, std::uint64_t value) {
  appendChars(out, value);
}

void appendTypedNumber(std::string& out, Instruction type, std::span<const Word> words) {
  const bool isWide = words.size() > 1;
  const std::uint64_t bits = words[0] | (isWide ? std::uint64_t{words[1]} << 32 : 0);
  const Word width = type.word(2);
  const bool isIeee = type.op() == Op::TypeFloat && type.size() == 3 && (width == 16 || width == 32 || width == 64);
  if (isIeee) {
    appendFloat(out, width, bits);
  } else if (type.op() == Op::TypeFloat) {
    // Other encodings are given as their bits, in the assembler's notation for a raw word.
    out += "!0x";
    appendChars(out, bits, kHexadecimal);
  } else if (type.op() == Op::TypeInt && type.word(3) != 0) {
    appendChars(out, isWide ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits));
  } else {
    appendChars(out, bits);
  }
}

void appendQuoted(std::string& out, std::span<const Word> words) {
  out += '"';
  for (const char letter : decodeString(words)) {
    if (letter == '"' || letter == '\\') {
      out += '\\';
    }
    out += letter;
  }
  out += '"';
}

}  // namespace shaderd::spirv
