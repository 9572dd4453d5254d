// Situations in which other shader tools have failed their users, as far as no feature's own tests cover them.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

class FieldCases : public testing::Test, protected Session {};

TEST_F(FieldCases, PushConstantsMeanVulkan) {
  const Buffer buffer = open("a.vert", R"(#version 450
layout(push_constant) uniform Push { vec4 offsets[4]; };
void main() { gl_Position = offsets[gl_InstanceIndex]; })");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  EXPECT_THAT(buffer.ask("shaderd/status")["target"].get<std::string>(), StartsWith("vulkan"));
}

TEST_F(FieldCases, PrefixesAreMappedWithOrWithoutALeadingSlash) {
  folder.write("shaderd.json", R"({"pathMappings": {"/Plugin/Tide": "tide", "Packages/org.demo.toon": "toon"}})");
  folder.write("tide/Swell.ush", "float swell() { return 1; }");
  folder.write("toon/Ramp.hlsl", "float ramp() { return 1; }");
  folder.write("lib/gauss.hlsli", "float gauss() { return 1; }");
  EXPECT_THAT(open("fx/a.hlsl", R"(#include "/Plugin/Tide/Swell.ush"
#include "Packages/org.demo.toon/Ramp.hlsl"
#include "..\\lib\\gauss.hlsli"
float4 main() : SV_Target { return swell() + ramp() + gauss(); })")
                  .diagnostics(),
              IsEmpty());
}

TEST_F(FieldCases, PragmaOnceHoldsAcrossRoutesAndSpellings) {
  folder.write("lib/once.glsl", "#pragma once\nint once;\n");
  folder.write("lib/other.glsl", "#include \"./once.glsl\"\n");
  EXPECT_THAT(open("a.frag", "#include \"lib/other.glsl\"\n#include \"fx/../lib/once.glsl\"\nvoid main() {}").errors(),
              IsEmpty());
}

TEST_F(FieldCases, GuardedHeadersMayIncludeEachOther) {
  folder.write("a.glsl", "#ifndef A\n#define A\n#include \"b.glsl\"\nint a;\n#endif\n");
  folder.write("b.glsl", "#ifndef B\n#define B\n#include \"a.glsl\"\nint b;\n#endif\n");
  EXPECT_THAT(open("a.frag", "#include \"a.glsl\"\nvoid main() { a = b; }").errors(), IsEmpty());
}

TEST_F(FieldCases, APastedNameIsEvaluatedInACondition) {
  EXPECT_THAT(open("a.frag", R"(#version 450
#define LEVEL_FOG 2
#define LEVEL(e) LEVEL_##e
#if LEVEL(FOG) >= 2
#error taken
#endif)")
                  .errors(),
              ElementsAre(errorOn(5, "taken")));
}

TEST_F(FieldCases, AMacroMayBringItsOwnSemicolon) {
  const Buffer buffer = open("a.frag", R"(#version 330
#define KNOB(n) uniform float n;
KNOB(exposure)
void main() {
    gl_FragDepth = exposure;
}
)");
  EXPECT_THAT(buffer.hoverAt("= $0exposure"), HasSubstr("uniform float exposure"));
  EXPECT_THAT(buffer.ask("textDocument/formatting", {{"options", {{"tabSize", 4}, {"insertSpaces", true}}}}),
              IsEmpty());
}

TEST_F(FieldCases, ABlockFromALaterVersionIsOneErrorAndStaysInTheOutline) {
  const Buffer buffer = open("a.vert", R"(#version 300 es
buffer Particles { vec4 positions[4]; };
void main() { gl_Position = positions[0]; })");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(2, "310 es")));
  EXPECT_THAT(buffer.ask("textDocument/documentSymbol").dump(),
              AllOf(HasSubstr("\"Particles\""), HasSubstr("\"positions\""), HasSubstr("\"main\"")));
}

TEST_F(FieldCases, TypingWithCancelledCompletionsAmongManyHeadersGetsEveryAnswer) {
  constexpr int kHeaders = 25;
  constexpr int kFunctions = 20;
  constexpr int kKeystrokes = 30;
  std::string text = "#version 450\n";
  for (int header = 0; header < kHeaders; ++header) {
    std::string functions;
    for (int function = 0; function < kFunctions; ++function) {
      functions += "float f" + std::to_string(header * kFunctions + function) + "() { return 1.0; }\n";
    }
    const std::string name = std::to_string(header) + ".glsl";
    folder.write(name, functions);
    text += "#include \"" + name + "\"\n";
  }
  Buffer buffer = open("a.frag", text + "void main() { f499(); }");
  for (int keystroke = 0; keystroke < kKeystrokes; ++keystroke) {
    buffer.replace("f499", "f0() + f499");
    const Json params = {{"textDocument", {{"uri", buffer.uri()}}}, {"position", buffer.positionOf("f4$099")}};
    const Json id = "typing" + std::to_string(keystroke);
    const Json request = {{"id", id}, {"method", "textDocument/completion"}, {"params", params}};
    const Json cancellation = {{"method", "$/cancelRequest"}, {"params", {{"id", id}}}};
    client.sendBytes(protocol::frame(request.dump()) + protocol::frame(cancellation.dump()));
  }
  for (int answered = 0; answered < kKeystrokes;) {
    const Json message = client.receive();
    if (!message.contains("method")) {
      EXPECT_EQ(message["id"], "typing" + std::to_string(answered++));
      EXPECT_TRUE(message.contains("result") || message["error"]["code"] == protocol::ErrorCode::RequestCancelled);
    }
  }
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

}  // namespace shaderd::test
