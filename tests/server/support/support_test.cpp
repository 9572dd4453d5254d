// Paths, patterns and encodings.
#include <gtest/gtest.h>

#include "server/support/file_io.h"
#include "server/support/glob.h"
#include "server/support/paths.h"

namespace shaderd::server {

TEST(Paths, ResolveToOneSpelling) {
  EXPECT_EQ(resolvePath("/a/b", "..\\lib/./c.h"), "/a/lib/c.h");
  EXPECT_EQ(resolvePath("/a", "../../.."), "/");
  EXPECT_EQ(resolvePath("/a", "/b//c/"), "/b/c");
  EXPECT_EQ(resolvePath("/a", "C:\\b\\..\\c"), "C:/c");
}

TEST(Paths, AFolderHoldsOnlyWholeNames) {
  EXPECT_TRUE(isWithin("/a/b", "/a"));
  EXPECT_TRUE(isWithin("/a", "/"));
  EXPECT_FALSE(isWithin("/ab", "/a"));
}

TEST(Glob, FollowsGitsRules) {
  EXPECT_TRUE(matchesGlob("*.frag", "a/b/c.frag"));
  EXPECT_TRUE(matchesGlob("a/**/c.fra?", "a/c.frag"));
  EXPECT_TRUE(matchesGlob("a/**", "a/b/c.frag"));
  EXPECT_TRUE(matchesGlob("/[a-c].{vert,frag}", "b.frag"));
  EXPECT_FALSE(matchesGlob("a/*.frag", "a/b/c.frag"));
  EXPECT_FALSE(matchesGlob("/c.frag", "a/c.frag"));
  EXPECT_FALSE(matchesGlob("[!a-c].frag", "b.frag"));
}

TEST(Glob, DoesNotBacktrack) {
  EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST(DecodeText, GivesUtf8) {
  EXPECT_EQ(decodeText("\xEF\xBB\xBFé🔥"), "é🔥");
  EXPECT_EQ(decodeText("caf\xE9!"), "café!");
  EXPECT_EQ(decodeText(std::string("\xFE\xFF\x00\xE9\xD8\x3D\xDD\x25", 8)), "é🔥");
  EXPECT_EQ(decodeText(std::string("\xFF\xFE\x3D\xD8", 4)), "\uFFFD");
}

}  // namespace shaderd::server
