// How much work each kind of edit takes.
#include <gmock/gmock.h>

#include "tests/frontend/unit/edited_unit.h"

namespace shaderd::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kLighting = R"(#pragma once
#define GAIN 2.0
struct Light { vec3 color; };
float boost(float x) { return x * GAIN; }
float dim(float x) { return x * 0.5; }
)";

constexpr std::string_view kShader = R"(#version 460
#include "lighting"
const float kBias = 0.25;
float biased(float x) { return x + kBias; }
vec3 tint(Light light) {
#if 1
  return light.color;
#endif
}
float unrelated(float x) { return -x; }
layout(location = 0) out vec4 color;
void main() { color = vec4(tint(Light(vec3(1))), boost(biased(1.0))); }
)";

class Incremental : public testing::Test {
 protected:
  EditedUnit shader{Language::Glsl, {{"main", std::string(kShader)}, {"lighting", std::string(kLighting)}}};
};

TEST_F(Incremental, AnEditInABodyRedoesThatFunctionOnly) {
  const WorkCounters work = shader.replace("x + kBias", "x + kBias * stray");
  EXPECT_EQ(work.itemsLexed, 1);
  EXPECT_EQ(work.declarationsParsed, 1);
  EXPECT_EQ(work.declarationsChecked, 1);
  EXPECT_EQ(work.itemsRevalidated, 0);
  EXPECT_LT(work.bytesLexed, 60);
  EXPECT_FALSE(work.ranUnitRules);
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:4:44-49 undeclared-name"));
}

TEST_F(Incremental, ThatHoldsForABodyWithConditionalsInIt) {
  EXPECT_EQ(shader.replace("light.color;", "light.color * 2.0;").itemsLexed, 1);
}

TEST_F(Incremental, ThatHoldsForABodyInAHeader) {
  const WorkCounters work = shader.replace("x * 0.5", "x * 0.75", "lighting");
  EXPECT_EQ(work.itemsLexed, 1);
  EXPECT_EQ(work.itemsRevalidated, 0);
}

TEST_F(Incremental, NewLinesMoveLaterDiagnosticsWithoutRedoingThem) {
  shader.replace("-x", "-y");
  EXPECT_EQ(shader.replace("x + kBias", "x\n\n + kBias").itemsLexed, 1);
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:12:36-37 undeclared-name"));
}

TEST_F(Incremental, AChangedConstantRedoesItsReaders) {
  EXPECT_EQ(shader.replace("0.25", "0.125").declarationsChecked, 2);
}

TEST_F(Incremental, AChangedMacroRedoesItsReaders) {
  const WorkCounters work = shader.replace("2.0", "3.0", "lighting");
  EXPECT_EQ(work.itemsLexed, 2);
  EXPECT_EQ(work.declarationsChecked, 1);
}

TEST_F(Incremental, AChangedStructRedoesWhatUsesIt) {
  EXPECT_EQ(shader.replace("vec3 color", "vec3 shade", "lighting").declarationsChecked, 3);
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:7:16-21 no-such-member"));
}

TEST_F(Incremental, ANewDeclarationRedoesWhatFailedToFindIt) {
  shader.replace("-x", "-late");
  EXPECT_EQ(shader.replace("const float kBias", "float late; const float kBias").declarationsChecked, 3);
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
}

TEST_F(Incremental, ANewMacroRedoesWhatSpellsItsName) {
  shader.replace("const float kBias", "#define unrelated renamed\nconst float kBias");
  EXPECT_LE(shader.unit().work().declarationsChecked, 2);
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
}

TEST_F(Incremental, ACommentOnAnIncludeKeepsTheHeader) {
  EXPECT_EQ(shader.replace("\"lighting\"", "\"lighting\" // lights").declarationsChecked, 0);
}

TEST_F(Incremental, ANewCallRunsTheRulesOfTheWholeUnit) {
  EXPECT_TRUE(shader.replace("x + kBias", "biased(x)").ranUnitRules);
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:4:7-13 recursion"));
}

TEST_F(Incremental, SplittingAnItemRunsTheRulesThatGoByOrder) {
  EditedUnit broken({.stage = Stage::Vertex, .api = Api::OpenGl},
                    {{"main", "#version 330\nstruct S { float x; 1;\nvoid main() {\n#extension all : warn\n}\n"}});
  broken.replace(" 1;", " };");
  EXPECT_THAT(broken.everything(), testing::HasSubstr("'#extension' must come before all code"));
}

TEST_F(Incremental, OnlyAnEditOfADirectiveChangesTheConditions) {
  const Fingerprint first = shader.unit().directives();
  shader.replace("light.color;", "light.color * 2.0;");
  EXPECT_EQ(shader.unit().directives(), first);
  shader.replace("#if 1", "#if 2");
  EXPECT_NE(shader.unit().directives(), first);
  shader.replace("#if 2", "#if 1");
  EXPECT_EQ(shader.unit().directives(), first);
}

TEST_F(Incremental, ACancelledUpdateIsTakenUpAgain) {
  const std::atomic<bool> isCancelled = true;
  shader.edit("main", 0, 0, "// A first line.\n");
  EXPECT_FALSE(shader.unit().update(&isCancelled));
  EXPECT_TRUE(shader.unit().update());
  EXPECT_EQ(shader.everything(), EditedUnit(Language::Glsl, shader.texts()).everything());
}

TEST(IncrementalLines, ANewLineRedoesWhatReadsItsLineNumber) {
  EditedUnit shader(Language::Glsl, {{"main", "#version 460\nvoid f() { }\nfloat a[__LINE__ == 3 ? 1 : -1];\n"}});
  shader.replace("{ }", "{\n}");
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:4:9-31 invalid-array-size"));
}

TEST(IncrementalFiles, AHeaderThatAppearsIsRead) {
  EditedUnit shader(Language::Glsl, {{"main", "#version 460\n#include \"late\"\nfloat f() { return value; }\n"}});
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:2:10-16 include-not-found"));
  shader.addFile("late", "float value;");
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
}

TEST(IncrementalHlsl, AnEditInANamespaceRedoesThatFunctionOnly) {
  EditedUnit shader(Language::Hlsl, {{"main", R"(
template <typename T> T twice(T x) { return x + x; }
namespace tone {
float lift(float x) { return x + 0.5; }
float gain(float x) { return twice(x); }
}
float4 main() : SV_Target { return tone::gain(tone::lift(1)); }
)"}});
  EXPECT_EQ(shader.replace("0.5", "0.25").itemsLexed, 1);
  shader.replace("x + x", "x + y");
  EXPECT_THAT(shader.diagnostics(), ElementsAre("main:2:49-50 undeclared-name"));
}

TEST(IncrementalHlsl, APrototypeFollowsTheLaterDefinitionOfItsStruct) {
  EditedUnit shader(Language::Hlsl, {{"main", R"(
struct Light;
float power(Light light);
struct Light { float radius; };
float4 main() : SV_Target { return power((Light)1, 2); }
float power(Light light) { return light.radius; }
)"}});
  const auto expectAsIfFresh = [&] {
    EXPECT_EQ(shader.everything(), EditedUnit(Language::Hlsl, shader.texts()).everything());
  };
  shader.replace("float power(Light light);", "float   power(Light light);");
  expectAsIfFresh();
  shader.replace(", 2)", ")");
  shader.replace("float radius;", "float falloff, radius;");
  EXPECT_THAT(shader.diagnostics(), IsEmpty());
  expectAsIfFresh();
}

TEST(IncrementalMemory, NamesThatEditsLeaveBehindAreDropped) {
  EditedUnit shader(Language::Glsl, {{"main", "#version 460\nvoid main() { }\n"}});
  std::string body = "{ }";
  for (int round = 0; round < 30; ++round) {
    std::string next = "{ /*";
    for (int name = 0; name < 1000; ++name) {
      next.insert(2, "int n" + std::to_string(round * 1000 + name) + ";");
    }
    shader.replace(body, next += "*/ }");
    body = next;
  }
  EXPECT_LT(shader.unit().program().names.size(), 25'000);
}

}  // namespace
}  // namespace shaderd::test
