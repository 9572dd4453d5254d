// Files as people and their editors save them give the results of the clean file.
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

std::string replaceAll(std::string text, std::string_view before, std::string_view after) {
  for (std::size_t at = 0; (at = text.find(before, at)) != std::string::npos; at += after.size()) {
    text.replace(at, before.size(), after);
  }
  return text;
}

std::string asLatin1(const std::string& text) {
  return replaceAll(text, "é", "\xE9");
}

std::string asUtf16(const std::string& text, bool isBigEndian) {
  std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char character : asLatin1(text)) {
    bytes += isBigEndian ? std::string{'\0', character} : std::string{character, '\0'};
  }
  return bytes;
}

struct WayToSave {
  const char* name;
  std::string (*save)(const std::string& text);
  /// Whether the formatter has no reason to undo it.
  bool survivesFormatting = true;
};

const auto kWaysToSave = std::to_array<WayToSave>({
    {"ByteOrderMark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
    {"CrLf", [](const std::string& text) { return replaceAll(text, "\n", "\r\n"); }},
    {"LoneCr", [](const std::string& text) { return replaceAll(text, "\n", "\r"); }},
    {"NoLastLineEnd", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
    {"Latin1", asLatin1},
    {"Utf16", [](const std::string& text) { return asUtf16(replaceAll(text, "\n", "\r\n"), false); }},
    {"Utf16BigEndian", [](const std::string& text) { return asUtf16(text, true); }},
    {"Tabs", [](const std::string& text) { return replaceAll(text, " ", "\t"); }, false},
    {"FormFeeds", [](const std::string& text) { return replaceAll(text, "\n\n", "\n\f\n"); }, false},
});

const std::string kSavedSettings = R"({
  // Réglages.
  "defines": {"GAIN": 2},

  "includePaths": ["entrées"]
}
)";
const std::string kSavedHeader = R"(// Durée.
#define SCALE(x) \
    \
    ((x) * GAIN)

#if GAIN == 2
#define LINE __LINE__
#endif
)";
const std::string kSavedGlsl = R"(#version 450
#include <scale.h>

// A café's depth.
void main() {
    gl_FragDepth = SCALE(LINE);
}
)";
const std::string kSavedHlsl = R"(#include <scale.h>

float4 main() : SV_Target { // Café.
    return SCALE(LINE);
}
)";

class SavedFiles : public CommandFixture, public testing::WithParamInterface<WayToSave> {
 protected:
  template <typename Save>
  std::vector<std::string> resultsOf(const Save& save) {
    folder.write("shaderd.json", save(kSavedSettings));
    folder.write("entrées/scale.h", save(kSavedHeader));
    folder.write("a.frag", save(kSavedGlsl));
    folder.write("a.hlsl", save(kSavedHlsl));
    folder.write("typo.frag", save(replaceAll(kSavedGlsl, "LINE", "LIME")));
    return {outputOf({"compile", "a.frag", "-o", "-"}), outputOf({"compile", "a.hlsl", "-o", "-"}),
            shaderd({"check", "--format=json", "."}).output};
  }
};

TEST_P(SavedFiles, GiveTheSameModulesAndDiagnostics) {
  const std::vector<std::string> clean = resultsOf(std::identity());
  EXPECT_THAT(clean.back(), HasSubstr("'LIME'"));
  EXPECT_EQ(resultsOf(GetParam().save), clean);
}

TEST_P(SavedFiles, AreFormattedInTheirOwnWay) {
  const std::string saved = GetParam().save(replaceAll(kSavedGlsl, " = ", "="));
  folder.write("a.frag", saved);
  outputOf({"format", "-i", "a.frag"});
  EXPECT_NE(contentOf("a.frag"), saved);
  outputOf({"format", "--check", "a.frag"});
  if (GetParam().survivesFormatting) {
    EXPECT_EQ(contentOf("a.frag"), GetParam().save(kSavedGlsl));
  }
}

INSTANTIATE_TEST_SUITE_P(Ways, SavedFiles, testing::ValuesIn(kWaysToSave),
                         [](const auto& way) { return std::string(way.param.name); });

using PastedText = CommandFixture;

TEST_F(PastedText, ALookAlikeIsNamedInDirectives) {
  for (const std::string line : {"#define\u00A0A 1", "#if\u00A01\n#endif", "#extension all\u00A0: warn",
                                 "#\u00A0define A", "#include\u00A0\"a.h\"", "#define A(x,\u00A0y)"}) {
    folder.write("a.frag", "#version 450\n" + line + "\n");
    EXPECT_THAT(shaderd({"check", "a.frag"}).output, HasSubstr("error: a no-break space (U+00A0)")) << line;
  }
  folder.write("a.hlsl", "#include “a.h”\n");
  EXPECT_THAT(shaderd({"check", "a.hlsl"}).output, StartsWith("a.hlsl:1:10: error: a curly quote (U+201C)"));
}

TEST_F(PastedText, ACurlyQuoteIsNamedInAWindowsCodePageToo) {
  folder.write("a.hlsl", "[domain(\x93tri\x94)] void f() {}\n");
  EXPECT_THAT(shaderd({"check", "a.hlsl"}).output, HasSubstr("a curly quote (U+201C)"));
}

TEST_F(PastedText, ALookAlikeIsNamedInSettingsAndTheRestApplies) {
  folder.write("a.frag", "int a = ONE;");
  folder.write("shaderd.json", "{\u00A0\"defines\": {\"ONE\": 1},\n“preset”: \"none\"}");
  EXPECT_THAT(outputOf({"check", "a.frag"}), AllOf(HasSubstr("shaderd.json:1:2: warning: a no-break space (U+00A0)"),
                                                   HasSubstr("shaderd.json:2:1: warning: a curly quote (U+201C)")));
}

using OddPaths = CommandFixture;

TEST_F(OddPaths, MayHaveSpacesAndAnyLettersOnTheCommandLine) {
  folder.write("mes ombres/光 #1/été.glsl", "float summer() { return missing; }\n");
  folder.write("mes ombres/тень.frag", "#version 450\n#include <été.glsl>\nvoid main() { summer(); }\n");
  EXPECT_THAT(shaderd({"check", "-I", "mes ombres/光 #1", "mes ombres"}).output,
              StartsWith("mes ombres/光 #1/été.glsl:1:25: error: "));
  outputOf({"compile", "-Imes ombres/光 #1", "-Dmissing=1.0", "mes ombres/тень.frag", "-o", "🔥.spv"});
  EXPECT_THAT(outputOf({"spirv", "🔥.spv"}), HasSubstr("%summer"));
}

TEST(OddUris, MayHaveSpacesAndAnyLetters) {
  Session session;
  session.folder.write("100% 光/été.frag",
                       "#version 450\nconst int sun = 1;\n#include \"тень #1.glsl\"\nvoid main() {}");
  const Buffer header = session.open("100% 光/тень #1.glsl", "int shade = sun;");
  EXPECT_THAT(header.errors(), IsEmpty());
  EXPECT_EQ(header.ask("shaderd/status")["includer"], session.uriOf("100% 光/été.frag"));
}

}  // namespace
}  // namespace shaderd::test
