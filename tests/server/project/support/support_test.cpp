// Paths, patterns, differences and encodings.
#include <gtest/gtest.h>

#include <random>

#include "server/ide/preview/line_diff.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/text_encoding.h"

namespace shaderd::server {

TEST(Paths, ResolveToOneSpelling) {
  EXPECT_EQ(resolvePath("/a/b", "..\\lib/./c.h"), "/a/lib/c.h");
  EXPECT_EQ(resolvePath("/a", "../../.."), "/");
  EXPECT_EQ(resolvePath("/a", "/b//c/"), "/b/c");
  EXPECT_EQ(resolvePath("/a", "C:\\b\\..\\c"), "C:/c");
  EXPECT_EQ(resolvePath("c:", "../b"), "C:/b");
  EXPECT_EQ(resolvePath("/a", "\\\\server\\share\\b"), "//server/share/b");
  EXPECT_EQ(resolvePath("//server/share", "b"), "//server/share/b");
  EXPECT_EQ(resolvePath("/", "b"), "/b");
}

TEST(Paths, AreRelativeOnlyWithinOneDrive) {
  EXPECT_EQ(relativePath("/a/b/c", "/a/d/e"), "../../b/c");
  EXPECT_EQ(relativePath("C:/a", "C:"), "a");
  EXPECT_EQ(relativePath("/a", "/a"), ".");
  EXPECT_EQ(relativePath("D:/a", "C:/b"), "D:/a");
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

TEST(Glob, HasChoicesOfPatternsAndCoversFolders) {
  EXPECT_TRUE(matchesGlob("{*.vert,*.frag}", "a/c.frag"));
  EXPECT_TRUE(matchesGlob("{x/**,a/**}", "a/b/c.frag"));
  EXPECT_TRUE(matchesFileOrFolder("b", "a/b/c.frag"));
  EXPECT_TRUE(matchesFileOrFolder("a/b/", "a/b/c.frag"));
  EXPECT_FALSE(matchesFileOrFolder("c.frag/", "a/b/c.frag"));
  EXPECT_FALSE(matchesFileOrFolder("/b", "a/b/c.frag"));
}

TEST(Glob, ChoicesMayBeEmptyAndMayNest) {
  EXPECT_TRUE(matchesGlob("*.frag{,.in}", "a.frag"));
  EXPECT_TRUE(matchesGlob("*.frag{.in,}", "a.frag"));
  EXPECT_TRUE(matchesGlob("*.{frag,{v,g}sh}", "a.gsh"));
  EXPECT_FALSE(matchesGlob("*.{frag,{v,g}sh}", "a.v"));
  EXPECT_TRUE(matchesGlob("{a\\,b,c}", "a,b"));
  EXPECT_TRUE(matchesGlob("{a", "{a"));
  EXPECT_FALSE(matchesGlob(std::string(100'000, '{') + "a" + std::string(100'000, '}'), "a"));
}

TEST(Glob, WildcardsAndClassesTakeWholeCharacters) {
  EXPECT_TRUE(matchesGlob("?.frag", "é.frag"));
  EXPECT_FALSE(matchesGlob("??.frag", "é.frag"));
  EXPECT_TRUE(matchesGlob("[à-ê].frag", "é.frag"));
  EXPECT_FALSE(matchesGlob("[!é].frag", "é.frag"));
  EXPECT_TRUE(matchesGlob("[]a].frag", "].frag"));
  EXPECT_TRUE(matchesGlob("[a\\]].frag", "].frag"));
}

TEST(Glob, DoesNotBacktrack) {
  EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST(LineDiff, TurnsOneListingIntoTheOtherWithSmallEdits) {
  std::mt19937 random(1);
  const auto joined = [](const std::vector<std::string>& lines) { return join(lines, ""); };
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> lines;
    lines.reserve(round);
    for (int number = 0; number < round; ++number) {
      lines.push_back(number % 3 == 0 ? "OpReturn\n" : "%" + std::to_string(number) + " = OpLoad\n");
    }
    std::vector<std::string> changed = lines;
    for (int count = 0; count < 3; ++count) {
      const auto at = changed.begin() + static_cast<int>(random() % (changed.size() + 1));
      at != changed.end() && random() % 2 == 0 ? changed.erase(at) : changed.insert(at, "%new = OpLoad\n");
    }
    const std::vector<LineEdit> edits = diffLines(joined(lines), joined(changed));
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      EXPECT_LE(edit->count, 8U);
      lines.insert(lines.erase(lines.begin() + edit->line, lines.begin() + edit->line + edit->count), edit->text);
    }
    ASSERT_EQ(joined(lines), joined(changed));
  }
}

TEST(EncodeText, UndoesDecoding) {
  using namespace std::string_literals;
  for (const std::string& bytes : {"é🔥"s, "\xEF\xBB\xBFé"s, "\x93\xE9\x81"s, "\xFE\xFF\x00\xE9\xD8\x3D\xDD\x25"s}) {
    EXPECT_EQ(encodeText(decodeText(bytes), encodingOf(bytes)), bytes);
  }
}

TEST(DecodeText, GivesUtf8) {
  EXPECT_EQ(decodeText("\xEF\xBB\xBFé🔥"), "é🔥");
  EXPECT_EQ(decodeText("caf\xE9!"), "café!");
  EXPECT_EQ(decodeText(std::string("\xFE\xFF\x00\xE9\xD8\x3D\xDD\x25", 8)), "é🔥");
  EXPECT_EQ(decodeText(std::string("\xFF\xFE\x3D\xD8", 4)), "\uFFFD");
}

}  // namespace shaderd::server
