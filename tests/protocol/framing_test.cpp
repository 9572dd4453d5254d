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

}  // namespace shaderd::protocol
