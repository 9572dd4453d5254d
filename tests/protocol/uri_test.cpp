// Paths and the many spellings of their URIs.
#include "protocol/uri.h"

#include <gtest/gtest.h>

namespace shaderd::protocol {

TEST(Uri, SpellingsOfOneFileGiveOnePath) {
  EXPECT_EQ(pathFromUri("file:///d%3A/My%20Game/a.frag"), "D:/My Game/a.frag");
  EXPECT_EQ(pathFromUri("file:///D:/My%20Game/a.frag"), "D:/My Game/a.frag");
  EXPECT_EQ(pathFromUri("FILE://localhost/tmp/a.frag"), "/tmp/a.frag");
  EXPECT_EQ(pathFromUri("file:/tmp/a.frag"), "/tmp/a.frag");
}

TEST(Uri, PathsSurviveTheRoundTrip) {
  for (const std::string path : {"/tmp/光 #1/50%.frag", "C:/a b/c.hlsl", "//host/share/a.vert"}) {
    EXPECT_EQ(pathFromUri(uriFromPath(path)), path);
  }
  EXPECT_EQ(uriFromPath("/a b/é"), "file:///a%20b/%C3%A9");
}

TEST(Uri, ABrokenEscapeStandsForItself) {
  EXPECT_EQ(pathFromUri("file:///a%zz%4"), "/a%zz%4");
}

TEST(Uri, OtherSchemesHaveNoPath) {
  EXPECT_FALSE(pathFromUri("untitled:Untitled-1"));
}

}  // namespace shaderd::protocol
