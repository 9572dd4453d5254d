// Inlay hints, written into the text where an editor would show them.
#include <gmock/gmock.h>

#include "tests/end_to_end/client.h"

namespace shaderd::test {
namespace {

/// `line`, which follows `head`, with each of its hints in angle brackets.
std::string withHints(std::string_view name, const std::string& head, std::string line, const Json& options = {}) {
  Session session;
  session.options = options;
  const Buffer buffer = session.open(name, head + "\n" + line);
  const Json range = {{"start", buffer.positionOf(line)}, {"end", buffer.positionOf(line + "$0")}};
  const Json hints = buffer.ask("textDocument/inlayHint", {{"range", range}});
  for (auto hint = hints.rbegin(); hint != hints.rend(); ++hint) {
    line.insert((*hint)["position"]["character"].get<std::size_t>(), "<" + (*hint)["label"].get<std::string>() + ">");
  }
  return line;
}

}  // namespace

TEST(InlayHints, NameArgumentsAndMarkThoseThatAreWritten) {
  const std::string head = "#version 450\nvoid split(float value, out float part) { part = value; }";
  EXPECT_EQ(withHints("a.frag", head, "void f(float a) { split(1.0, a); }"),
            "void f(float a) { split(<value:>1.0, <out part:>a); }");
  EXPECT_EQ(withHints("a.frag", head, "void f(float value, float part) { split(value, part); modf(1.0, part); }"),
            "void f(float value, float part) { split(value, <out>part); modf(1.0, <out>part); }");
}

TEST(InlayHints, SkipArgumentsThatAreNotWritten) {
  EXPECT_EQ(withHints("a.hlsl", "void g(int count, int limit = 2) {}\n#define RUN g(1)", "void f() { g(1); RUN; }"),
            "void f() { g(<count:>1); RUN; }");
}

TEST(InlayHints, ShowOffsetsAndPadding) {
  EXPECT_EQ(withHints("a.frag", "#version 450", "layout(binding = 0) uniform U { float a; vec3 b; };"),
            "layout(binding = 0) uniform U { float a;<offset 0, padding 12> vec3 b;<offset 16> };");
}

TEST(InlayHints, ShowTheBindingsThatTheCompilerChooses) {
  const Json vulkan = {{"args", {"--target-env=vulkan1.2", "--auto-map-bindings"}}};
  EXPECT_EQ(withHints("a.hlsl", "Texture2D first : register(t0);",
                      "Texture2D next; float4 main() : SV_Target { return next.Load(0) + first.Load(0); }", vulkan),
            "Texture2D next;<set 0, binding 1> float4 main() : SV_Target { return next.Load(0) + first.Load(0); }");
  EXPECT_EQ(withHints("a.frag", "#version 450\nlayout(binding = 0) uniform sampler2D first;",
                      "uniform sampler2D next; void main() { textureSize(first, 0); textureSize(next, 0); }", vulkan),
            "uniform sampler2D next;<set 0, binding 1> void main() { textureSize(first, 0); textureSize(next, 0); }");
}

}  // namespace shaderd::test
