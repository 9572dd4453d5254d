// The overload and the parameter that signature help points at.
#include <gmock/gmock.h>

#include "tests/end_to_end/assist/marked_shader.h"

namespace shaderd::test {
namespace {

/// The active signature, then " @ " and its active parameter. Empty if there is no help.
std::string helpAt(std::string_view name, std::string_view marked) {
  const Json help = MarkedShader(name, marked).ask("textDocument/signatureHelp");
  if (help.is_null()) {
    return {};
  }
  const Json& signature = help["signatures"][help["activeSignature"].get<std::size_t>()];
  const Json& parameter = signature["parameters"].at(help["activeParameter"].get<std::size_t>());
  return signature["label"].get<std::string>() + " @ " + parameter["label"].get<std::string>();
}

}  // namespace

TEST(SignatureHelp, FollowsTheArgumentsOfAnUnfinishedCall) {
  const std::string overloads = "void g(int a); void g(int a, int b); void g(vec2 p, float q);\n";
  EXPECT_EQ(helpAt("a.glsl", overloads + "void f() { g($0"), "void g(int a) @ int a");
  EXPECT_EQ(helpAt("a.glsl", overloads + "void f() { g(1, $0 }"), "void g(int a, int b) @ int b");
  EXPECT_EQ(helpAt("a.glsl", overloads + "void f() { g(vec2(0, 1), (2.0 + $0"), "void g(vec2 p, float q) @ float q");
}

TEST(SignatureHelp, ShowsTheOverloadThatTheCheckerChose) {
  EXPECT_EQ(helpAt("a.glsl", "void g(int a); void g(vec2 p); void f(vec2 v) { g($0v); }"), "void g(vec2 p) @ vec2 p");
  EXPECT_THAT(helpAt("a.glsl", "void f(vec3 v) { v = cross(v, $0v); }"), testing::EndsWith("@ vec3 y"));
}

TEST(SignatureHelp, KnowsMacrosConstructorsMethodsAndAttributes) {
  EXPECT_EQ(helpAt("a.glsl", "#define MIX(a, b) a + b\nvoid f() { MIX(1, $0"), "#define MIX(a, b) @ b");
  EXPECT_EQ(helpAt("a.glsl", "struct S { int a; float b; }; S s = S(1, $0"), "S(int a, float b) @ float b");
  EXPECT_EQ(helpAt("a.glsl", "void f(vec3 v) { vec4 c = vec4(v, $0"), "vec4(vec3 xyz, float w) @ float w");
  EXPECT_THAT(helpAt("a.hlsl", "Texture2D t; SamplerState s; void f() { t.SampleLevel(s, 0, $0"),
              testing::EndsWith("@ float level"));
  EXPECT_EQ(helpAt("a.hlsl", "[numthreads(8, $0"), "numthreads(x, y, z) @ y");
}

TEST(SignatureHelp, WorksInTheBodyOfATemplate) {
  EXPECT_EQ(helpAt("a.hlsl", "void g(int a, int b); template <typename T> T f(T a) { return g(a, $0); }"),
            "void g(int a, int b) @ int b");
}

TEST(SignatureHelp, CountsNoCommasOfTemplateArguments) {
  const auto activeIn = [](const std::string& arguments) {
    const std::string help = helpAt("a.hlsl",
                                    "template <typename T, int N> T pick(T x, T y); void g(int a, int b, int c);\n"
                                    "ByteAddressBuffer bytes; struct S { int pick; };\n"
                                    "void f(int i, S s) { g(" +
                                        arguments + "); }");
    return help.substr(help.find("@ ") + 2);
  };
  EXPECT_EQ(activeIn("vector<float, 2>(1, 2)$0"), "int a");
  EXPECT_EQ(activeIn("vector<float, $0"), "int a");
  EXPECT_EQ(activeIn("pick<float, (2 > 1)>(1, 2), $0"), "int b");
  EXPECT_EQ(activeIn("bytes.Load<vector<float, 2>>(0), $0"), "int b");
  EXPECT_EQ(activeIn("vk::RawBufferLoad<vector<float, 2> >(0), $0"), "int b");
  EXPECT_EQ(activeIn("i < 1, i > (2), $0"), "int c");
  EXPECT_EQ(activeIn("s.pick < 1, $0"), "int b");
  EXPECT_EQ(activeIn("pick<vector<float, 2>, 2>(1, $0)"), "T y");
  EXPECT_EQ(helpAt("a.hlsl", "template <int N> int pick(); void g(int a, int b); void f(int pick) { g(pick < 1, $0"),
            "void g(int a, int b) @ int b");
  EXPECT_EQ(helpAt("a.glsl", "void g(int a, int b); void f() { g(coopmat<float, 3, 8, 8, 0>(0)$0"),
            "void g(int a, int b) @ int a");
  EXPECT_THAT(helpAt("a.hlsl", "ByteAddressBuffer b; void f() { b.Load<vector<float, 2>>($0); }"),
              testing::HasSubstr("Load"));
}

TEST(SignatureHelp, IsSilentOutsideCalls) {
  EXPECT_EQ(helpAt("a.glsl", "void g(int a); void f() { g(1)$0; }"), "");
  EXPECT_EQ(helpAt("a.glsl", "void f() { if ($0"), "");
  EXPECT_EQ(helpAt("a.glsl", "void g(int a); void g($0"), "");
}

}  // namespace shaderd::test
