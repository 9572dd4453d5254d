// Writing JSON.
#include "protocol/json.h"

#include <gtest/gtest.h>

namespace shaderd::protocol {
namespace {

TEST(Escape, GivesWhatStandsBetweenTheQuotes) {
  EXPECT_EQ(escape("a \"b\"\n\\ 光"), R"(a \"b\"\n\\ 光)");
  EXPECT_EQ(escape("\xFF"), "\uFFFD");
}

}  // namespace
}  // namespace shaderd::protocol
