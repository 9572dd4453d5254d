// Columns in UTF-16 and in UTF-8.
#include "protocol/encoding.h"

#include <gtest/gtest.h>

namespace shaderd::protocol {

TEST(Encoding, AnEmojiIsTwoUtf16Units) {
  const std::string_view line = "/* 光 🔥 */ float glow(float t)";
  const std::size_t glow = line.find("glow");
  EXPECT_EQ(encodedLength(line.substr(0, glow), PositionEncoding::Utf16), 17U);
  EXPECT_EQ(byteColumn(line, 17, PositionEncoding::Utf16), glow);
  EXPECT_EQ(byteColumn(line, glow, PositionEncoding::Utf8), glow);
}

TEST(Encoding, AColumnNeverSplitsACharacterOrLeavesTheLine) {
  EXPECT_EQ(byteColumn("a🔥b", 2, PositionEncoding::Utf16), 1U);
  EXPECT_EQ(byteColumn("a🔥b", 3, PositionEncoding::Utf8), 1U);
  EXPECT_EQ(byteColumn("ab", 99, PositionEncoding::Utf16), 2U);
}

TEST(Encoding, AnInvalidByteIsOneUnit) {
  EXPECT_EQ(encodedLength("\xE9t\xF0", PositionEncoding::Utf16), 3U);
}

}  // namespace shaderd::protocol
