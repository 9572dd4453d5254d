// Document symbols.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

/// "Light(color) main"
std::string describeSymbols(const Json& symbols) {
  std::string text;
  for (const Json& symbol : symbols) {
    text += (text.empty() ? "" : " ") + symbol["name"].get<std::string>();
    if (!symbol.value("children", Json()).empty()) {
      text += "(" + describeSymbols(symbol["children"]) + ")";
    }
  }
  return text;
}

std::string outlineOf(const Buffer& buffer) {
  return describeSymbols(buffer.ask("textDocument/documentSymbol"));
}

}  // namespace

TEST(Outline, ListsOnlyWhatTheFileItselfNames) {
  Session session;
  session.folder.write("other.glsl", "int other;");
  const Buffer buffer = session.open("a.frag", R"(#version 300 es
#include "other.glsl"
#define LIMIT 4
precision highp float;
precision lowp sampler3D;
struct Light { vec3 color; };
uniform Frame { mat4 view; };
void main() { int local; }
)");
  EXPECT_EQ(outlineOf(buffer), "LIMIT Light(color) Frame(view) main");
}

TEST(Outline, NestsNamespacesAndMethods) {
  Session session;
  const Buffer buffer = session.open(
      "a.hlsl", "namespace sky { struct Sun { float size; float area() { return size; } }; void f() {} }\nvoid g() {}");
  EXPECT_EQ(outlineOf(buffer), "sky(Sun(size area) f) g");
}

TEST(Outline, IsFlatForAClientWithoutHierarchies) {
  Session session;
  session.capabilities = Json::object();
  const Json symbols = session.open("a.glsl", "struct Light { vec3 color; };").ask("textDocument/documentSymbol");
  EXPECT_EQ(describeSymbols(symbols), "Light color");
  EXPECT_EQ(symbols[1]["containerName"], "Light");
}

}  // namespace shaderd::test
