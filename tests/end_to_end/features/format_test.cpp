// The formatter, through the server and the command line.
#include "tests/end_to_end/features/requests.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {
namespace {

std::string formatted(std::string_view name, std::string_view text, Json params = Json::object()) {
  Session session;
  params["options"] = {{"tabSize", 2}, {"insertSpaces", true}};
  const std::string method = params.contains("range") ? "textDocument/rangeFormatting" : "textDocument/formatting";
  return edited(std::string(text), session.open(name, text).ask(method, params));
}

/// Expects `text` to come back from having all its indentation taken off, and to stay as it is.
void expectRestored(std::string_view name, const std::string& text) {
  std::string flat = text;
  for (std::size_t at = 0; (at = flat.find("\n ", at)) != std::string::npos;) {
    flat.erase(at + 1, 1);
  }
  EXPECT_EQ(formatted(name, flat), text);
  EXPECT_EQ(formatted(name, text), text);
}

TEST(Format, IndentsStatements) {
  expectRestored("a.frag", R"(#version 460
#define KNOB(n) const float n = 1.0;
KNOB(exposure)
const int kSteps[] = {
  1, 2,
  3
};
void main()
{
  // A comment.
  for (int i = 0; i < 2; ++i)
    if (i > 0)
      continue;
    else if (exposure > 0.0 &&
      i == 0)
      break;
    else
    {
      switch (i) {
        case 0: {
          break;
        }
        default:
          return;
      }
    }
  do {
    float x = 1.0
      + 2.0;
  } while (false);
  return;
  // The last word.
}
)");
}

TEST(Format, IndentsHlslDeclarations) {
  expectRestored("a.hlsl", R"(namespace tone {
  enum Mode {
    Flat,
    Filmic
  };
  template <typename T>
  struct Box {
    [[vk::offset(0)]] vector<T, 2> value;
  };
}
[numthreads(1, 1, 1)]
void main() {
  [unroll]
  for (int i = 0; i < 2; ++i) {
    float x = (float)-i;
  }
}
)");
}

TEST(Format, SpacesOperatorsAndKeepsAlignment) {
  EXPECT_EQ(formatted("a.frag", "void f(int a ,int b){\r\nif(a==b){a  =a*-b+1;}   \r\n\r\n\r\n\r\n\r\n}"),
            "void f(int a, int b) {\r\n  if (a == b) { a  = a * -b + 1; }\r\n\r\n\r\n}");
}

TEST(Format, KeepsTheAlignmentOfAStatementThatStartsInsideALine) {
  const std::string text = R"(float f(float a) { return max(a,
                              1.0); }
void g(float a) {
  if (a > 0.0) a = min(a,
                       2.0);
}
)";
  EXPECT_EQ(formatted("a.glsl", text), text);
}

TEST(Format, TellsOperatorsFromSignsAndAngleBrackets) {
  const auto expectSpaced = [](std::string_view name, const std::string& tight, const std::string& spaced) {
    const std::string head = "#define PI 3.0\nvoid f(float a, float b, int i) { ";
    EXPECT_EQ(formatted(name, head + tight + " }"), head + spaced + " }");
    EXPECT_EQ(formatted(name, head + spaced + " }"), head + spaced + " }");
  };
  expectSpaced("a.glsl", "for(i=0;i<4;i++)a=abs(b)-.5;", "for (i = 0; i < 4; i++) a = abs(b) - .5;");
  expectSpaced("a.glsl", "bvec2(a<b,b>a); a=(a)-(PI)+(b+1.)-a;", "bvec2(a < b, b > a); a = (a) - (PI) + (b + 1.) - a;");
  expectSpaced("a.glsl", "if(a>b)-a; i=i++-1>>2; a=a<b?-a:b;", "if (a > b) -a; i = i++ - 1 >> 2; a = a < b ? -a : b;");
  expectSpaced("a.glsl", "switch(i){case-1:break;}", "switch (i) { case -1: break; }");
  expectSpaced("a.hlsl", "if(i>0){if(a<b){}}else{int c[]={1,2};}",
               "if (i > 0) { if (a < b) {} } else { int c[] = {1, 2}; }");
  expectSpaced("a.hlsl", "a=(float)-i+(a)-(vector<float,1>)-b;", "a = (float)-i + (a) - (vector<float, 1>)-b;");
  expectSpaced("a.hlsl", "Buffer<vector<int,2>> c; ByteAddressBuffer d; a=d.Load<float>(0)-1;",
               "Buffer<vector<int, 2>> c; ByteAddressBuffer d; a = d.Load<float>(0) - 1;");
}

TEST(Format, SpacesATemplateThatNothingUses) {
  EXPECT_EQ(formatted("a.hlsl", "template<typename T> T f(T a) { return a<1?(T)-a:abs(a)-1; }"),
            "template<typename T> T f(T a) { return a < 1 ? (T)-a : abs(a) - 1; }");
}

TEST(Format, KeepsTheTabsOfAFileUnlessAWidthIsGiven) {
  const TemporaryFolder folder;
  const std::string text = "int f() {\n\tint a = 1 +\n\t\t2;\n\treturn a +\n\t       3;\n}\n";
  const std::string path = folder.write("a.glsl", text).string();
  EXPECT_EQ(runProcess({shaderdPath(), "format", "--check", path}).status, 0);
  EXPECT_EQ(runProcess({shaderdPath(), "format", "-i", "--indent=2", path}).status, 0);
  EXPECT_EQ(readFile(path), "int f() {\n  int a = 1 +\n    2;\n  return a +\n         3;\n}\n");
}

TEST(Format, LeavesDirectivesInactiveCodeAndWhatDoesNotParse) {
  EXPECT_EQ(formatted("a.frag", "void f() {\n   #if 0\n     a=1;\n#endif\n      int b=(1+;\nint c=2;\n}"),
            "void f() {\n   #if 0\n     a=1;\n#endif\n      int b=(1+;\n  int c = 2;\n}");
}

TEST(Format, LeavesAFileWhoseBracesDoNotPairUp) {
  const std::string text = "}\nvoid f() {\n      int a=1;\n";
  EXPECT_EQ(formatted("a.frag", text), text);
}

TEST(Format, LeavesArgumentsThatMayBecomeStrings) {
  EXPECT_THAT(formatted("a.hlsl", "#define TEXT(x) #x\nvoid f() { int c=1; printf(TEXT(a+b)); }"),
              testing::EndsWith("{ int c = 1; printf(TEXT(a+b)); }"));
}

TEST(Format, LeavesTheLineAfterASelectionOfWholeLines) {
  const Json range{{"start", {{"line", 1}, {"character", 0}}}, {"end", {{"line", 2}, {"character", 0}}}};
  EXPECT_EQ(formatted("a.frag", "void f() {\nint a=1;\nint b=2;\n}", {{"range", range}}),
            "void f() {\n  int a = 1;\nint b=2;\n}");
}

TEST(Format, KeepsToARange) {
  const Json range{{"start", {{"line", 2}, {"character", 0}}}, {"end", {{"line", 2}, {"character", 8}}}};
  EXPECT_EQ(formatted("a.frag", "void f() {\nint a=1;\nint b=2;\n}", {{"range", range}}),
            "void f() {\nint a=1;\n  int b = 2;\n}");
}

TEST(Format, ChecksAndRewritesFiles) {
  const TemporaryFolder folder;
  folder.write("shaderd.json", R"({"format": {"useTabs": true}})");
  const std::string path = folder.write("a.frag", "\xEF\xBB\xBFvoid f() {\nreturn;\n}\n").string();
  EXPECT_EQ(runProcess({shaderdPath(), "format", "--check", path}).status, 1);
  EXPECT_EQ(runProcess({shaderdPath(), "format", "-i", path}).status, 0);
  EXPECT_EQ(readFile(path), "\xEF\xBB\xBFvoid f() {\n\treturn;\n}\n");
  EXPECT_EQ(runProcess({shaderdPath(), "format", "--check", path}).status, 0);
}

}  // namespace
}  // namespace shaderd::test
