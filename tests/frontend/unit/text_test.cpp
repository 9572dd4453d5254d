// Editable text, and files as people save them.
#include <gmock/gmock.h>

#include <array>
#include <optional>
#include <random>

#include "tests/frontend/unit/edited_unit.h"

namespace shaderd::test {
namespace {

std::vector<std::string> glslErrors(const std::string& text, const std::string& header = {}) {
  return EditedUnit(Language::Glsl, {{"main", text}, {"header", header}}).diagnostics();
}

TEST(SourceText, KeepsItsLinesInStepWithEdits) {
  std::mt19937 random(7);
  std::string expected;
  SourceText text;
  for (int round = 0; round < 2000; ++round) {
    const std::size_t begin = random() % (expected.size() + 1);
    const std::size_t end = std::min(begin + random() % 3, expected.size());
    std::string typed;
    for (std::size_t count = random() % 4; count > 0; --count) {
      typed += "a\r\n"[random() % 3];
    }
    text.replace(begin, end, typed);
    expected.replace(begin, end - begin, typed);

    const SourceText fresh(expected);
    ASSERT_EQ(text.from(begin), expected.substr(begin));
    ASSERT_EQ(text.lineCount(), fresh.lineCount());
    const std::uint32_t line = random() % fresh.lineCount();
    ASSERT_EQ(text.lineStart(line), fresh.lineStart(line));
  }
  EXPECT_EQ(text.all(), expected);
}

TEST(SpanTracker, MovesSpansAlikeWhereverTheEditsBeforeWere) {
  std::mt19937 random(7);
  const std::array files = {SourceFile{"first", SourceText()}, SourceFile{"second", SourceText()}};
  std::array<Item, 100> readers;
  SpanTracker tracker;
  std::array<std::optional<TrackedSpan>, readers.size()> spans;
  std::array<Location, readers.size()> expected;
  const auto below = [&random](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
  const SourceFile* file = files.data();
  TextEdit edit;
  for (int round = 0; round < 5000; ++round) {
    const std::size_t renewed = below(spans.size());
    const std::uint32_t start = below(500);
    expected[renewed] = {&files[below(2)], start, start + below(20)};
    spans[renewed].emplace(tracker, expected[renewed], &readers[renewed]);

    file = below(20) == 0 ? &files[below(2)] : file;
    edit.begin = below(10) == 0 ? below(500) : std::max(edit.begin + below(3), 1U) - 1;
    edit.end = edit.begin + below(3);
    edit.length = below(3);
    std::vector<Item*> touched;
    tracker.apply(*file, edit, touched);
    const std::uint32_t probe = edit.begin + below(4);
    const std::vector<const Item*> probed = tracker.readersAt(*file, probe);

    for (std::size_t index = 0; index < spans.size(); ++index) {
      Location& location = expected[index];
      const bool isMet = location.file == file && location.begin <= edit.end && edit.begin <= location.end;
      for (std::uint32_t* offset : {&location.begin, &location.end}) {
        if (location.file == file && *offset > edit.begin) {
          *offset = *offset < edit.end ? edit.begin : *offset - edit.end + edit.begin + edit.length;
        }
      }
      ASSERT_EQ(std::ranges::count(touched, &readers[index]), isMet ? 1 : 0);
      const bool holdsProbe = location.file == file && location.begin <= probe && probe <= location.end;
      ASSERT_EQ(std::ranges::count(probed, &readers[index]), holdsProbe ? 1 : 0);
      ASSERT_EQ(spans[index] ? spans[index]->location() : Location(), location);
    }
  }
}

TEST(SourceText, EachKindOfLineEndStartsALine) {
  const SourceText text("a\rb\r\nc\nd\r");
  std::vector<std::uint32_t> starts;
  for (std::uint32_t line = 0; line < text.lineCount(); ++line) {
    starts.push_back(text.lineStart(line));
  }
  EXPECT_THAT(starts, testing::ElementsAre(0, 2, 5, 7, 9));
}

TEST(RepeatedNumbers, AreJudgedWhereverTheyStand) {
  EXPECT_THAT(glslErrors("#version 460\nint a = 4294967296;\nint b = 4294967296;"), testing::SizeIs(2));
  EXPECT_THAT(glslErrors("#version 460\n#extension GL_ARB_gpu_shader_int64 : enable\nint a = int(1l);\n"
                         "#extension GL_ARB_gpu_shader_int64 : disable\nint b = int(1l);"),
              testing::Not(testing::IsEmpty()));
}

TEST(SavedText, AByteOrderMarkIsSkipped) {
  EXPECT_THAT(glslErrors("\xEF\xBB\xBF#version 460\n#include \"header\"\nfloat b = A;", "\xEF\xBB\xBF#define A 1.0"),
              testing::IsEmpty());
}

TEST(SavedText, EveryLineEndContinuesALine) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text = "#version 460@#define A 1 \\@\\@ + 2@float a[A == 3 ? 1 : -1];@float b = wr\\@ong;";
    for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;) {
      text.replace(at, 1, end);
    }
    EXPECT_THAT(glslErrors(text), testing::ElementsAre(testing::StartsWith("main:6:11-")));
  }
}

TEST(SavedText, AForeignLetterIsOneErrorOnTheWholeCharacter) {
  EXPECT_THAT(glslErrors("#version 460\nfloat durée = 2.0;"), testing::ElementsAre("main:2:10-12 invalid-character"));
}

TEST(SavedText, ALookAlikeIsNamed) {
  const EditedUnit shader(Language::Glsl, {{"main", "#version 460\nfloat\xC2\xA0x;"}});
  EXPECT_EQ(shader.everything(), "main:2:6-8 a no-break space (U+00A0) cannot appear in code\n");
}

TEST(Includes, AnEndlessCycleIsOneErrorThatNamesIt) {
  const EditedUnit shader(
      Language::Glsl,
      {{"main", "#version 460\n#include \"a\"\n"}, {"a", "#include \"b\"\n"}, {"b", "#include \"a\"\n"}});
  EXPECT_THAT(shader.diagnostics(), testing::ElementsAre("b:1:10-13 include-cycle"));
  EXPECT_THAT(shader.everything(), testing::HasSubstr("a -> b -> a\n  from a:1:1-13\n  from main:2:1-13\n"));
}

TEST(Notes, AnErrorInAMacroLeadsToItsDefinition) {
  const EditedUnit shader(Language::Glsl, {{"main", "#version 460\n#define BAD wrong\nfloat f() { return BAD; }"}});
  EXPECT_THAT(shader.everything(), testing::HasSubstr("main:2:9-12 in the expansion of the macro 'BAD'"));
}

TEST(Notes, SayWhyEachOverloadFailed) {
  const EditedUnit shader(Language::Glsl,
                          {{"main", "#version 460\nvoid f(int a);\nvoid f(bool a, bool b);\nvoid g() { f(1.0); }"}});
  EXPECT_EQ(shader.everything(),
            "main:4:12-13 no overload of 'f' takes (float)\n"
            "  main:2:6-7 'void f(int a)' wants 'int' for argument 1, not 'float'\n"
            "  main:3:6-7 'void f(bool a, bool b)' takes 2 arguments, not 1\n");
}

TEST(Limits, DeepNestingIsOneErrorAndTheRestIsChecked) {
  const std::string deep = std::string(5000, '(') + "1" + std::string(5000, ')');
  EXPECT_THAT(glslErrors("#version 460\nint a = " + deep + ";\nint b = wrong;"),
              testing::ElementsAre(testing::EndsWith("limit-exceeded"), "main:3:9-14 undeclared-name"));
}

TEST(Limits, AMacroThatDoublesWithoutEndIsStopped) {
  std::string text = "#version 460\n#define M0\n";
  for (int level = 1; level <= 40; ++level) {
    const std::string inner = " M" + std::to_string(level - 1);
    text.append("#define M").append(std::to_string(level)).append(inner).append(inner).append("\n");
  }
  EXPECT_THAT(glslErrors(text + "M40"), testing::ElementsAre("main:43:1-4 limit-exceeded"));
}

}  // namespace
}  // namespace shaderd::test
