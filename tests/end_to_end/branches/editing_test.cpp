// The editor's features in inactive branches, and the choice of macros.
#include "tests/end_to_end/features/requests.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

using testing::Contains;

class InactiveBranch : public testing::Test {
 protected:
  static std::vector<std::string> fieldOfEach(const Json& list, const std::string& key) {
    std::vector<std::string> values;
    for (const Json& element : list) {
      values.push_back(element[key].get<std::string>());
    }
    return values;
  }

  Json actionsAt(const Buffer& buffer, std::string_view marked) {
    const Json position = buffer.positionOf(marked);
    return buffer.ask("textDocument/codeAction", {{"range", {{"start", position}, {"end", position}}}});
  }

  static constexpr std::string_view kMist = R"(#version 450
#define STEPS 2
#define BANDS STEPS
float haze(float depth) { return depth; }
#ifdef THICK
vec3 tint = vec3(haze(2.0));
float thicken(float amount) { float twice = haze(amount * 2.0); return twice; }
#else
float tint = 1.0;
#endif
#if BANDS > 3
float band(float level) { return floor(level); }
#endif
void main() { tint *= haze(1.0); }
)";
  Session session;
};

TEST_F(InactiveBranch, AnswersRequestsAtAPosition) {
  const Buffer shader = session.open("mist.frag", kMist);
  EXPECT_THAT(shader.hoverAt("return $0twice"), HasSubstr("float twice"));
  EXPECT_THAT(shader.hoverAt("floor($0level"), HasSubstr("float level"));
  EXPECT_EQ(placeOf(askAt(shader, "definition", "= $0haze(amount")), "mist.frag:4:7");
  EXPECT_THAT(fieldOfEach(askAt(shader, "completion", "return tw$0ice")["items"], "label"), Contains("twice"));
  EXPECT_EQ(askAt(shader, "signatureHelp", "haze($0amount")["signatures"][0]["label"], "float haze(float depth)");
  EXPECT_THAT(shader.hoverAt("{ $0tint *="), HasSubstr("float tint"));
}

TEST_F(InactiveBranch, HasReferencesAlsoThroughAnInactiveInclude) {
  session.folder.write("lib.glsl", "float haze(float x) { return x; }\n");
  session.folder.write("extra.glsl", "float more() { return haze(1.0); }\n");
  session.folder.write(
      "other.frag",
      "#version 450\n#include \"lib.glsl\"\n#ifdef MORE\n#include \"extra.glsl\"\n#endif\nvoid main() {}\n");
  const Buffer shader = session.open(
      "a.frag",
      "#version 450\n#include \"lib.glsl\"\nvoid main() {\n  float x = haze(1.0);\n#ifdef A\n  haze(x);\n#endif\n}\n");
  EXPECT_THAT(placesOf(askAt(shader, "references", "$0haze(1")),
              ElementsAre("a.frag:4:13", "a.frag:6:3", "extra.glsl:1:23", "lib.glsl:1:7"));
  EXPECT_THAT(placesOf(askAt(shader, "references", "float $0x")), ElementsAre("a.frag:4:9", "a.frag:6:8"));
}

TEST_F(InactiveBranch, HasAnOutlineTokensAndHints) {
  Buffer shader = session.open("mist.frag", kMist);
  EXPECT_THAT(fieldOfEach(shader.ask("textDocument/documentSymbol"), "name"),
              ElementsAre("STEPS", "BANDS", "haze", "tint", "thicken", "tint", "band", "main"));
  const Json line = {{"start", shader.positionOf("float band")}, {"end", shader.positionOf("floor(level); }$0")}};
  const std::size_t tokenCount = shader.ask("textDocument/semanticTokens/range", {{"range", line}})["data"].size() / 5;
  EXPECT_GE(tokenCount, 4U);
  shader.replace("floor(level)", "haze(level)");
  EXPECT_THAT(fieldOfEach(shader.ask("textDocument/inlayHint", {{"range", line}}), "label"), ElementsAre("depth:"));
}

TEST_F(InactiveBranch, OfEveryPassHasHints) {
  const Buffer shader = session.open("Two.shader", R"(Shader "Two" { SubShader { Pass {
  HLSLPROGRAM
  #pragma fragment frag
  float4 frag() : SV_Target { return 0; }
  ENDHLSL
} Pass {
  HLSLPROGRAM
  #pragma fragment frag
  float haze(float depth) { return depth; }
  float4 frag() : SV_Target {
  #ifdef THICK
    return haze(2);
  #endif
    return 0;
  }
  ENDHLSL
} } })");
  const Json line = {{"start", shader.positionOf("return haze")}, {"end", shader.positionOf("haze(2);$0")}};
  EXPECT_THAT(fieldOfEach(shader.ask("textDocument/inlayHint", {{"range", line}}), "label"), Contains("depth:"));
}

TEST_F(InactiveBranch, HoverGivesConditionsAlternativesAndTheReasonsOfATest) {
  const Buffer shader = session.open("mist.frag", kMist);
  EXPECT_THAT(shader.hoverAt("{ $0tint *="),
              AllOf(HasSubstr("Declared under `#if !defined(THICK)`"),
                    HasSubstr("`vec3 tint = vec3(haze(2.0))` under `#if defined(THICK)`")));
  EXPECT_THAT(shader.hoverAt("$0#if BANDS"),
              AllOf(HasSubstr("False"), HasSubstr("`BANDS` is `STEPS`"), HasSubstr("`STEPS` is `2`")));
  EXPECT_THAT(shader.hoverAt("#ifdef $0THICK"), HasSubstr("`THICK` is not defined"));
  EXPECT_THAT(shader.hoverAt("#$0else"), HasSubstr("Active"));
}

TEST_F(InactiveBranch, AMistakeThatIsTypedThereShowsAtOnce) {
  Buffer shader = session.open("mist.frag", kMist);
  shader.replace("return twice", "return twise");
  const Json found = shader.diagnostics();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["severity"], 2);
  EXPECT_THAT(found[0]["message"].get<std::string>(),
              AllOf(HasSubstr("'twise' is not declared"), HasSubstr("(when THICK is defined)")));
  EXPECT_EQ(found[0]["data"]["defines"], Json({"THICK"}));
  shader.replace("return twise", "return twice");
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
}

TEST_F(InactiveBranch, AMistakeInACombinationOfOptionsFollowsWithARefresh) {
  session.folder.write("shaderd.json", R"({"options": {"THICK": [false, true]}})");
  Buffer shader = session.open("mist.frag", std::string(kMist) + "float last() { return tint; }\n");
  while (shader.errors().empty()) {
    session.client.await("workspace/diagnostic/refresh");
  }
  EXPECT_THAT(shader.errors(), ElementsAre(AllOf(testing::StartsWith("15: "), HasSubstr("(when THICK is defined)"))));
  shader.replace("#define STEPS", "\n#define STEPS");
  EXPECT_THAT(shader.errors(), ElementsAre(testing::StartsWith("16: ")));
}

TEST_F(InactiveBranch, AnActionMakesItActiveAndTheChoiceOutlastsTheDocument) {
  const Buffer shader = session.open("mist.frag", kMist);
  const Json actions = actionsAt(shader, "float band");
  ASSERT_THAT(fieldOfEach(actions, "title"), ElementsAre("Make this branch active"));
  session.client.request("workspace/executeCommand", actions[0]["command"]);
  EXPECT_THAT(shader.ask("shaderd/spirv", {{"keepUncalled", true}})["text"].get<std::string>(), HasSubstr("Floor"));
  shader.close();
  const Buffer again = session.open("mist.frag");
  EXPECT_EQ(again.ask("shaderd/status")["inactiveRegions"].size(), 1U);
  again.ask("shaderd/select", {{"macros", Json::array()}});
  EXPECT_EQ(again.ask("shaderd/status")["inactiveRegions"].size(), 2U);
  EXPECT_FALSE(again.ask("shaderd/status").contains("selection"));
}

TEST_F(InactiveBranch, OptionsAndOpenMacrosAreListedWithTheirValues) {
  session.folder.write("shaderd.json", R"({"options": {"LIGHTS": [1, 4]}})");
  const Buffer shader = session.open("mist.frag", kMist);
  shader.ask("shaderd/select", {{"macros", R"([{"name": "THICK", "value": "1"}])"_json}});
  EXPECT_EQ(shader.ask("shaderd/macros")["macros"], R"([
    {"name": "LIGHTS", "value": "1", "isOption": true, "values": ["1", "4"], "mayBeUndefined": false},
    {"name": "THICK", "value": "1", "isOption": false, "values": ["1"], "mayBeUndefined": true, "origin": "chosen"}])"_json);
}

TEST_F(InactiveBranch, AnAssumptionComesAndGoesWithItsReasonAndCanBeRecorded) {
  Buffer shader = session.open("mist.frag", kMist);
  const auto assumed = [&shader] { return shader.ask("shaderd/status")["assumedMacros"]; };
  EXPECT_THAT(assumed(), IsEmpty());
  shader.replace("haze(1.0)", "thicken(1.0)");
  EXPECT_EQ(assumed(), Json({"THICK"}));
  shader.replace("thicken(1.0)", "haze(1.0)");
  EXPECT_THAT(assumed(), IsEmpty());

  shader.replace("haze(1.0)", "thicken(1.0)");
  const Json actions = actionsAt(shader, "thicken(1.0)");
  ASSERT_THAT(fieldOfEach(actions, "title"), ElementsAre("Define THICK for mist.frag in shaderd.json"));
  session.client.request("workspace/executeCommand", actions[0]["command"]);
  EXPECT_THAT(assumed(), IsEmpty());
  EXPECT_THAT(shader.errors(), IsEmpty());
}

TEST_F(InactiveBranch, ABuildsNameHasAFixThatDefinesIt) {
  session.folder.write("b.comp", "#version 450\nshared ELEMENT item;\nvoid main() {}\n");
  const Buffer shader =
      session.open("a.comp", "#version 450\nshared ELEMENT data[4];\nvoid main() { data[0] = ELEMENT(1); }\n");
  EXPECT_THAT(fieldOfEach(shader.diagnostics(), "code"), ElementsAre("build-name"));
  session.client.request("workspace/executeCommand", actionsAt(shader, "ELEMENT data").at(0)["command"]);
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
}

TEST_F(InactiveBranch, ANameThatAProgramQuotesIsTheBuilds) {
  session.folder.write("build.py", "run(['glslc', '-DGAIN=2'])\n");
  const Buffer shader = session.open("a.comp", "#version 450\nfloat gain = GAIN;\nvoid main() {}\n");
  EXPECT_THAT(fieldOfEach(shader.diagnostics(), "code"), ElementsAre("build-name"));
}

TEST_F(InactiveBranch, ABodyIsCheckedInItsStub) {
  session.folder.write("stub.frag", "#version 450\n#define radius 2.0\n#include \"body.frag\"\n");
  const Buffer body = session.open("body.frag", "void main() { gl_FragDepth = radius; }\n");
  EXPECT_THAT(body.errors(), IsEmpty());
  EXPECT_EQ(body.ask("shaderd/status")["includer"], session.uriOf("stub.frag"));
}

TEST(TemplateBody, HasHoversAndCompletionThroughAnInstance) {
  Session session;
  const Buffer shader = session.open("a.hlsl", R"(struct Lamp { float power; };
template <typename T> float shine(T lamp) { T copy = lamp; return copy.power; }
template <typename T> T unused(T value) { float scale = 2; return value * scale; }
float use(Lamp lamp) { return shine(lamp); }
)");
  EXPECT_THAT(shader.hoverAt("return $0copy"), HasSubstr("Lamp copy"));
  EXPECT_THAT(shader.hoverAt("copy.$0power"), HasSubstr("float"));
  EXPECT_THAT(shader.hoverAt("* $0scale"), HasSubstr("float scale"));
  EXPECT_EQ(askAt(shader, "completion", "copy.$0power")["items"].at(0)["label"], "power");
}

}  // namespace
}  // namespace shaderd::test
