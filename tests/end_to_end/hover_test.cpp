// What hovering shows.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

std::string hoverIn(std::string_view name, std::string_view marked) {
  Session session;
  std::string text(marked);
  return session.open(name, text.erase(text.find("$0"), 2)).hoverAt(marked);
}

std::string glslHover(std::string_view marked) {
  return hoverIn("hover.glsl", marked);
}
std::string hlslHover(std::string_view marked) {
  return hoverIn("hover.hlsl", marked);
}

}  // namespace

TEST(Hover, ShowsTheDeclarationOfAName) {
  EXPECT_THAT(glslHover("uniform vec3 lights[4]; vec3 f() { return $0lights[0]; }"),
              HasSubstr("```glsl\nuniform vec3 lights[4]\n```"));
  EXPECT_THAT(glslHover("void f(out float weight) { wei$0ght = 1.0; }"), HasSubstr("out float weight"));
  EXPECT_THAT(glslHover("void f() { const int $0count = 2 * 3; }"), HasSubstr("const int count = 6"));
  EXPECT_THAT(glslHover("struct Light { vec3 color; }; $0Light sun;"), HasSubstr("struct Light {\n    vec3 color;\n}"));
  EXPECT_THAT(hlslHover("cbuffer Frame { float4x4 view; }; float4 f() { return $0view[0]; }"),
              AllOf(HasSubstr("float4x4 view"), HasSubstr("Frame")));
  EXPECT_THAT(hlslHover("struct V { float2 uv : TEXCOORD0; }; float2 f(V v) { return v.$0uv; }"),
              HasSubstr("float2 uv : TEXCOORD0"));
}

TEST(Hover, ShowsTheOverloadChosenAtACall) {
  EXPECT_THAT(glslHover("void g(int a) {} void g(vec2 b) {} void f() { $0g(vec2(0)); }"), HasSubstr("void g(vec2 b)"));
  EXPECT_THAT(glslHover("vec3 f(vec3 v) { return $0normalize(v); }"), HasSubstr("vec3 normalize(vec3"));
  EXPECT_THAT(hlslHover("Texture2D t; SamplerState s; float4 f() { return t.$0Sample(s, 0.5); }"),
              HasSubstr("Sample(SamplerState"));
}

TEST(Hover, ShowsTheTypeOfAnyExpression) {
  EXPECT_THAT(glslHover("vec4 f(mat4 m, vec4 v) { return m $0* v; }"),
              AllOf(HasSubstr("\nvec4\n"), HasSubstr("mat4 * vec4")));
  EXPECT_THAT(glslHover("vec2 f(vec4 v) { return v.$0xy; }"), HasSubstr("\nvec2\n"));
  EXPECT_THAT(glslHover("float f() { return $03u; }"), HasSubstr("\nuint\n"));
}

TEST(Hover, SeesThroughMacros) {
  EXPECT_THAT(glslHover("#define TWICE(x) (x + x)\nint f(int n) { return $0TWICE(n); }"),
              HasSubstr("#define TWICE(x) (x + x)"));
  EXPECT_THAT(glslHover("#define TWICE(x) (x + x)\nint f(int n) { return TWICE($0n); }"), HasSubstr("int n"));
}

TEST(Hover, IsSilentOnWhatHasNoType) {
  EXPECT_EQ(glslHover("int f() { return 1; } // a $0comment"), "");
  EXPECT_EQ(glslHover("int f() { return $0missing; }"), "");
}

}  // namespace shaderd::test
