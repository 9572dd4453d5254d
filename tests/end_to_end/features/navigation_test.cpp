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

TEST_F(Navigation, RefusesARenameWithAReason) {
  const Buffer shader = session.open("main.frag", kShader);
  EXPECT_THAT(refusalOf(shader, "$0abs", "magnitude"), HasSubstr("built in"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "vec3"), HasSubstr("cannot be a name"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "lights"), HasSubstr("already the name"));
  EXPECT_THAT(refusalOf(shader, "$0sum", "abs"), HasSubstr("already the name"));
  EXPECT_THAT(refusalOf(shader, "$0falloff", "kGain"), HasSubstr("already the name"));
}

TEST_F(Navigation, ShowsCallersAndCallees) {
  const Buffer shader = session.open("main.frag", kShader);
  const Json falloff = askAt(shader, "prepareCallHierarchy", "= $0falloff")[0];
  const Json callers = session.client.request("callHierarchy/incomingCalls", {{"item", falloff}});
  ASSERT_EQ(callers.size(), 1);
  const Json callees = session.client.request("callHierarchy/outgoingCalls", {{"item", callers[0]["from"]}});
  ASSERT_EQ(callees.size(), 1);
  EXPECT_EQ(callees[0]["to"], falloff);
}

TEST_F(Navigation, FindsSymbolsAcrossTheWorkspace) {
  session.open("light.glsl").diagnostics();
  session.save("fog.glsl", "float fogGain;");
  const Json symbols = session.client.request("workspace/symbol", {{"query", "gain"}});
  ASSERT_EQ(symbols.size(), 2);
  EXPECT_EQ(placeOf(symbols[1]["location"]), "fog.glsl:1:7");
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

}  // namespace
}  // namespace shaderd::test
