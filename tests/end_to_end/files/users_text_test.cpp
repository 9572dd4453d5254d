// What users write stays text wherever it is shown: it never becomes markup, an escape sequence or a command.
#include "tests/end_to_end/assist/marked_shader.h"
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

std::string markdownAt(std::string_view name, std::string_view marked) {
  return MarkedShader(name, marked).ask("textDocument/hover")["contents"]["value"];
}

TEST(UsersMarkdown, ACommentMakesNoLinksImagesOrTags) {
  EXPECT_THAT(markdownAt("a.frag", "// ![x](y) <b>a*b*c</b> _d_\n// # e\nfloat $0f;"),
              testing::EndsWith("!\\[x](y) \\<b>a\\*b\\*c\\</b> \\_d\\_\n\\# e"));
  const Json help =
      MarkedShader("a.frag", "// [x](y)\nvoid f(int a);\nvoid g() { f($0").ask("textDocument/signatureHelp");
  EXPECT_EQ(help["signatures"][0]["documentation"]["value"], "\\[x](y)");
}

TEST(UsersMarkdown, AnOrdinaryCommentGetsNoBackSlashes) {
  EXPECT_THAT(markdownAt("a.frag", "// Is `a[i]*2` if max_count * n < 3 & so on.\nfloat $0f;"),
              testing::EndsWith("\nIs `a[i]*2` if max_count * n < 3 & so on."));
}

TEST(UsersMarkdown, BackTicksOpenAndCloseNothing) {
  EXPECT_THAT(markdownAt("a.frag", "// ``` `[x](y)``\nfloat $0f;"), testing::EndsWith("\\`\\`\\` \\`\\[x](y)\\`\\`"));
  EXPECT_THAT(markdownAt("a.hlsl", "#define $0TICKS \"```\"\n"), AllOf(StartsWith("````hlsl\n"), HasSubstr("\n````")));
}

TEST(UsersMarkdown, PlainTextIsNotEscaped) {
  Session session;
  session.capabilities["textDocument"]["hover"]["contentFormat"] = {"plaintext"};
  EXPECT_THAT(session.open("a.frag", "// a[i]*b\nfloat gain;").hoverAt("gain"), testing::EndsWith("\na[i]*b"));
}

TEST(UsersSnippets, AFileNameIsNoSnippet) {
  const MarkedShader shader("a.frag", "#include \"$0\"\n");
  shader.session.folder.write("${1}.glsl", "");
  const Json item = shader.ask("textDocument/completion")["items"].at(0);
  EXPECT_EQ(item["label"], "${1}.glsl");
  EXPECT_FALSE(item.contains("insertTextFormat"));
}

using UsersText = CommandFixture;

TEST_F(UsersText, SteersNoTerminalFromAMessage) {
  folder.write("a.frag", "#version 450\n#error \033[2J \u009B \x7F \xE2\x80\xAE\n");
  folder.write("shaderd.json", R"({"\u001b[2J\nb.frag:1:1: error": 1})");
  const std::string output = shaderd({"check", "--explain", "a.frag"}).output;
  EXPECT_THAT(output,
              AllOf(HasSubstr("error: #error ?[2J ? ? ? ["), HasSubstr("'?[2J?b.frag"), Not(HasSubstr("\033"))));
  EXPECT_THAT(refusal({"check", "\033[2J.frag"}), HasSubstr("'?[2J.frag'"));
}

TEST_F(UsersText, IsWholeInJson) {
  folder.write("a.frag", "#version 450\n#error \"\\\\\" \033\n");
  const Json report = Json::parse(shaderd({"check", "--format=json", "a.frag"}).output);
  EXPECT_EQ(report["diagnostics"][0]["message"], "#error \"\\\\\" \033");
}

TEST_F(UsersText, StaysInsideAListingsComment) {
  using namespace std::string_literals;
  folder.write("a.frag", "#version 450\nvoid main() { gl_FragDepth = 1.0; } // \033[2J\0\u2028OpKill\n"s);
  EXPECT_THAT(outputOf({"spirv", "a.frag"}), HasSubstr("1.0; } // ?[2J??OpKill\n"));
}

TEST_F(UsersText, IsEscapedInADependencyFileOrRefused) {
  folder.write("$(shell x) #1.frag", kTintShader);
  outputOf({"compile", "$(shell x) #1.frag", "-o", "a.spv", "-MD", "-MT", "on:e"});
  EXPECT_THAT(contentOf("a.spv.d"), AllOf(StartsWith("on\\:e: "), HasSubstr("/$$(shell\\ x)\\ \\#1.frag\n")));
  folder.write("a;b.frag", kTintShader);
  EXPECT_THAT(refusal({"compile", "a;b.frag", "-o", "b.spv", "-MD"}), HasSubstr("a dependency file cannot name"));
}

}  // namespace
}  // namespace shaderd::test
