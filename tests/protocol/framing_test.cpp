// Cutting a byte stream into messages.
#include "protocol/framing.h"

#include <gtest/gtest.h>

namespace shaderd::protocol {

TEST(Framing, ReadsMessagesThatArriveByteByByte) {
  FrameReader reader;
  std::vector<std::string> bodies;
  for (const char byte : frame("{\"a\":\"é\"}") + frame("[]")) {
    reader.append({&byte, 1});
    while (const auto next = reader.next()) {
      bodies.push_back(next->body);
    }
  }
  EXPECT_EQ(bodies, (std::vector<std::string>{"{\"a\":\"é\"}", "[]"}));
}

TEST(Framing, AcceptsOtherFieldsAndAnyLetterCase) {
  FrameReader reader;
  reader.append("content-length:2\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n{}");
  EXPECT_EQ(reader.next().value().body, "{}");
}

TEST(Framing, ResumesAfterAHeaderWithNoLength) {
  for (const std::string length : {"many", "-1", "99999999999999999999999"}) {
    FrameReader reader;
    reader.append("Content-Length: " + length + "\r\n\r\n{\"lost\":1}" + frame("{}"));
    EXPECT_TRUE(reader.next().value().malformed);
    EXPECT_EQ(reader.next().value().body, "{}");
    EXPECT_FALSE(reader.next());
  }
}

TEST(Framing, RefusesAMessageBeyondTheLimitAndKeepsNoneOfIt) {
  FrameReader reader;
  reader.append("Content-Length: " + std::to_string(kMessageBytes + 1) + "\r\n\r\n");
  EXPECT_EQ(reader.next(), (Frame{"the size of this message exceeds the limit of 134217728", true}));
  reader.append("Content-Length: 1" + std::string(1 << 16, ' '));
  EXPECT_FALSE(reader.next());
  // The length that came so long before is forgotten.
  reader.append("\r\n\r\n" + frame("{}"));
  EXPECT_TRUE(reader.next().value().malformed);
  EXPECT_EQ(reader.next().value().body, "{}");
}

}  // namespace shaderd::protocol
