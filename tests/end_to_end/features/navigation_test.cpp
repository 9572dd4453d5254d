// Definitions, references, renaming and hierarchies.
#include "tests/end_to_end/features/requests.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

using testing::ElementsAre;

class Navigation : public testing::Test {
 protected:
  Navigation() {
    session.folder.write("light.glsl", kHeader);
    session.folder.write("other.frag", "#version 460\n#include \"light.glsl\"\nvoid main() { falloff(2.0); }\n");
  }

  std::string refusalOf(const Buffer& buffer, std::string_view marked, std::string_view name) {
    const Json params{
        {"textDocument", {{"uri", buffer.uri()}}}, {"position", buffer.positionOf(marked)}, {"newName", name}};
    return session.client.call("textDocument/rename", params)["error"].value("message", "");
  }

  static constexpr std::string_view kHeader = R"(struct Light { float power; };
const float kGain = 2.0;
#define BOOST(x) (x * kGain)
float falloff(float distance);
)";
  static constexpr std::string_view kShader = R"(#version 460
#include "light.glsl"
float falloff(float distance) { return 1.0 / distance; }
void main() {
  Light lights[2];
  float sum = falloff(1.0);
  sum += BOOST(lights[0].power) * abs(sum);
}
)";
  Session session;
};

TEST_F(Navigation, LeadsToDefinitionsDeclarationsAndTypes) {
  const Buffer shader = session.open("main.frag", kShader);
  EXPECT_EQ(placeOf(askAt(shader, "definition", "= $0falloff")), "main.frag:3:7");
  EXPECT_EQ(placeOf(askAt(shader, "declaration", "= $0falloff")), "light.glsl:4:7");
  EXPECT_EQ(placeOf(askAt(shader, "definition", ".$0power")), "light.glsl:1:22");
  EXPECT_EQ(placeOf(askAt(shader, "definition", "$0BOOST")), "light.glsl:3:9");
  EXPECT_EQ(placeOf(askAt(shader, "definition", "\"$0light")), "light.glsl:1:1");
  EXPECT_EQ(placeOf(askAt(shader, "typeDefinition", "($0lights")), "light.glsl:1:8");
  EXPECT_EQ(placeOf(askAt(shader, "definition", "$0abs")), "nowhere");
  EXPECT_EQ(shader.ask("textDocument/documentLink")[0]["target"], session.uriOf("light.glsl"));
}

TEST_F(Navigation, FindsReferencesInFilesThatAreNotOpen) {
  const Buffer header = session.open("light.glsl");
  EXPECT_THAT(placesOf(askAt(header, "references", "$0falloff", {{"context", {{"includeDeclaration", false}}}})),
              ElementsAre("other.frag:3:15"));
}

TEST_F(Navigation, HighlightsTellReadsFromWrites) {
  const Json highlights = askAt(session.open("main.frag", kShader), "documentHighlight", "float $0sum");
  EXPECT_THAT(placesOf(highlights), ElementsAre("6:9", "7:3", "7:39"));
  EXPECT_EQ(highlights[1]["kind"], 3);
  EXPECT_EQ(highlights[2]["kind"], 2);
}

TEST_F(Navigation, RenamesInsideMacrosAndOtherFiles) {
  session.folder.write("main.frag", kShader);
  const Buffer header = session.open("light.glsl");
  const Json constant = askAt(header, "rename", "$0kGain", {{"newName", "kScale"}})["changes"];
  EXPECT_THAT(edited(header.text(), constant[header.uri()]), HasSubstr("kScale = 2.0;\n#define BOOST(x) (x * kScale)"));
  const Json function = askAt(header, "rename", "$0falloff", {{"newName", "fade"}})["changes"];
  EXPECT_EQ(function[session.uriOf("main.frag")].size(), 2);
  EXPECT_EQ(function[session.uriOf("other.frag")].size(), 1);
}

TEST_F(Navigation, RenamesOnlyTheMeantSpellingInAMacro) {
  const Buffer shader = session.open("macro.frag", R"(#version 460
#define SCALED(s) (s.k * k)
struct S { float k; };
void main() { S s = S(1); float k = 2; gl_FragDepth = SCALED(s); })");
  const auto renamed = [&](std::string_view marked) {
    return edited(shader.text(), askAt(shader, "rename", marked, {{"newName", "q"}})["changes"][shader.uri()]);
  };
  EXPECT_THAT(renamed("$0k = 2"), HasSubstr("(s.k * q)"));
  EXPECT_THAT(renamed("$0k; }"), HasSubstr("(s.q * k)"));
}

TEST_F(Navigation, RefusesARenameThatChangesWhatAMethodMeans) {
  const Buffer shader = session.open("methods.hlsl", R"(static float gain;
struct Base { float inherited; };
struct Lamp : Base {
  float power;
  float colour;
  float shine(float distance) { return gain * power * distance; }
  void paint(float tint) { this.colour = tint; }
};
float outside(Lamp lamp, float other) { return lamp.power * other; })");
  EXPECT_THAT(refusalOf(shader, "$0power;", "distance"), HasSubstr("already the name of a variable"));
  EXPECT_THAT(refusalOf(shader, "$0distance)", "power"), HasSubstr("already the name of something"));
  EXPECT_THAT(refusalOf(shader, "$0gain;", "inherited"), HasSubstr("already the name of a member"));
  EXPECT_THAT(refusalOf(shader, "$0inherited", "gain"), HasSubstr("already the name of something"));
  for (const auto& [marked, name] : {std::pair("$0colour;", "tint"), {"$0power;", "other"}, {"$0other)", "power"}}) {
    EXPECT_EQ(askAt(shader, "rename", marked, {{"newName", name}})["changes"].size(), 1U) << marked;
  }
}

TEST_F(Navigation, RefusesARenameWithAReason) {
  const Buffer shader = session.open("main.frag", kShader);
  EXPECT_THAT(refusalOf(shader, "$0abs", "magnitude"), HasSubstr("built in"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "vec3"), HasSubstr("cannot be a name"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "lights"), HasSubstr("already the name"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "abs"), HasSubstr("already the name"));
  EXPECT_THAT(refusalOf(shader, "$0falloff", "kGain"), HasSubstr("already the name"));
}

TEST_F(Navigation, RefusesToRenameAFunctionThatIsCalledByItsName) {
  EXPECT_THAT(refusalOf(session.open("main.frag", kShader), "void $0main", "start"), HasSubstr("entry point"));
  const Buffer material = session.open("a.gdshader", "shader_type canvas_item;\nvoid fragment() { COLOR.a = 1.0; }");
  EXPECT_THAT(refusalOf(material, "$0fragment", "paint"), HasSubstr("entry point"));
}

TEST_F(Navigation, ShowsCallersAndCallees) {
  const Buffer shader = session.open("main.frag", kShader);
  const Json falloff = askAt(shader, "prepareCallHierarchy", "= $0falloff")[0];
  const Json callers = session.client.request("callHierarchy/incomingCalls", {{"item", falloff}});
  ASSERT_EQ(callers.size(), 2);
  EXPECT_EQ(callers[1]["from"]["uri"], session.uriOf("other.frag"));
  const Json callees = session.client.request("callHierarchy/outgoingCalls", {{"item", callers[0]["from"]}});
  ASSERT_EQ(callees.size(), 1);
  EXPECT_EQ(callees[0]["to"], falloff);
}

TEST_F(Navigation, FindsSymbolsAcrossTheWorkspace) {
  session.open("light.glsl").diagnostics();
  session.save("fog.glsl", "float fogGain;");
  const Json symbols = session.client.request("workspace/symbol", {{"query", "gain"}});
  ASSERT_EQ(symbols.size(), 2);
  EXPECT_EQ(placeOf(symbols[0]["location"]), "fog.glsl:1:7");
}

TEST_F(Navigation, ReachesIntoTemplates) {
  const Buffer shader =
      session.open("twice.hlsl",
                   "template <typename T> T twice(T x) { return x + x; }\nfloat f() { return twice(1.0) + twice(1); }");
  EXPECT_THAT(placesOf(askAt(shader, "references", "return $0x")),
              ElementsAre("twice.hlsl:1:33", "twice.hlsl:1:45", "twice.hlsl:1:49"));
  EXPECT_EQ(placeOf(askAt(shader, "definition", "+ $0twice")), "twice.hlsl:1:25");
}

TEST(StageInterface, MatchesInputsWithTheOutputsOfTheSameStem) {
  Session session;
  session.folder.write("water.vert", "#version 330\nout vec2 uv;\nout vec2 normal;\nvoid main() { }");
  const Buffer fragment =
      session.open("water.frag", "#version 330\nin vec2 uv;\nin vec3 normal;\nin float foam;\nvoid main() { }");
  const Json warnings = fragment.diagnostics();
  ASSERT_EQ(warnings.size(), 2);
  EXPECT_EQ(warnings[0]["message"], "'normal' is 'vec3', but 'water.vert' writes 'vec2' to it");
  EXPECT_EQ(warnings[1]["message"], "no output of 'water.vert' matches the input 'foam'");
  EXPECT_EQ(placeOf(askAt(fragment, "definition", "$0uv")), "water.vert:2:10");
}

TEST(StageInterface, FollowsTheSettingsAndSemantics) {
  Session session;
  session.folder.write("shaderd.json", R"({"rules": [{"files": "blurPS.hlsl", "previousStage": "quadVS.hlsl"}]})");
  session.folder.write("quadVS.hlsl", "float4 main(out float2 uv : TEXCOORD) : SV_Position { uv = 0; return 0; }");
  const Buffer pixel = session.open(
      "blurPS.hlsl", "float4 main(float2 at : TEXCOORD0, float4 tint : COLOR) : SV_Target { return tint * at.x; }");
  ASSERT_EQ(pixel.diagnostics().size(), 1);
  EXPECT_EQ(placeOf(askAt(pixel, "definition", "$0at :")), "quadVS.hlsl:1:24");
}

TEST(StageInterface, FollowsEditsToTheStageBefore) {
  Session session;
  session.capabilities["textDocument"].erase("diagnostic");
  Buffer vertex = session.open("a.vert", "#version 330\nout vec2 other;\nvoid main() { }");
  const Buffer fragment = session.open("a.frag", "#version 330\nin vec2 uv;\nvoid main() { }");
  const auto awaitWarnings = [&](std::size_t count) {
    Json published;
    while (published["uri"] != fragment.uri() || published["diagnostics"].size() != count) {
      published = session.client.await("textDocument/publishDiagnostics");
    }
    return published["diagnostics"];
  };
  EXPECT_EQ(awaitWarnings(1)[0]["code"], "unmatched-input");
  vertex.replace("other", "uv");
  EXPECT_TRUE(awaitWarnings(0).empty());
}

TEST(StageInterface, ObeysTheOptionsForWarnings) {
  Session session;
  session.folder.write("shaderd.json", R"({"args": ["-Werror"]})");
  session.folder.write("a.vert", "#version 330\nvoid main() { }");
  EXPECT_EQ(session.open("a.frag", "#version 330\nin vec2 uv;\nvoid main() { }").errors().size(), 1U);
}

}  // namespace
}  // namespace shaderd::test
