// What `shaderd check` finds in other configurations, and what it assumes.
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

class AllConfigurations : public CommandFixture {
 protected:
  Json diagnosticsOf(std::vector<std::string> words) const {
    words.insert(words.begin(), {"check", "--format=json"});
    return Json::parse(shaderd(std::move(words)).output)["diagnostics"];
  }

  /// Each as "FILE:LINE SEVERITY CODE".
  std::vector<std::string> verdictOf(std::vector<std::string> words) const {
    std::vector<std::string> lines;
    for (const Json& it : diagnosticsOf(std::move(words))) {
      lines.push_back(it.value("file", "") + ":" + it["line"].dump() + " " + it.value("severity", "") + " " +
                      it.value("code", ""));
    }
    return lines;
  }

  static constexpr std::string_view kFoggy = R"(#version 450
#ifndef FLAT
float depth() { return 1.0; }
#endif
void main() {
#if defined(FOG) && LIGHTS > 1
  gl_FragDepth = depth();
#endif
}
)";
};

TEST_F(AllConfigurations, ACombinationOfOptionsHasAnErrorThatNamesIt) {
  folder.write("a.frag", kFoggy);
  folder.write("shaderd.json",
               R"({"options": {"FLAT": [false, true], "FOG": [false, true], "LIGHTS": [1, 2], "X": [0, 1]}})");
  const Json found = diagnosticsOf({"a.frag"});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["severity"], "error");
  EXPECT_EQ(found[0]["message"], "there is no function 'depth' (when FLAT is defined, FOG is defined and LIGHTS is 2)");
  EXPECT_THAT(found[0]["defines"].get<std::vector<std::string>>(),
              testing::UnorderedElementsAre("FLAT", "FOG", "LIGHTS=2", "X=0"));
  EXPECT_THAT(verdictOf({"--one-configuration", "a.frag"}), IsEmpty());
  outputOf({"compile", "a.frag", "-o", "a.spv"});
}

TEST_F(AllConfigurations, AnExcludedCombinationIsNotChecked) {
  folder.write("a.frag", kFoggy);
  folder.write("shaderd.json", R"json({"options": {"FLAT": [false, true], "FOG": [true, false], "LIGHTS": [2]},
                                       "excludedCombinations": ["defined(FLAT) && defined(FOG)"]})json");
  EXPECT_THAT(verdictOf({"a.frag"}), IsEmpty());
  EXPECT_THAT(outputOf({"preprocess", "a.frag"}), HasSubstr("gl_FragDepth"));
}

TEST_F(AllConfigurations, AnOpenBranchGetsAWarningAndAnotherPlatformsNone) {
  folder.write("a.frag", "#version 450\n#include \"lib.glsl\"\nvoid main() {}\n");
  folder.write("lib.glsl",
               "#ifdef FOG\nfloat fog() { return dpeth; }\n#endif\n#ifdef __cplusplus\nclass A {};\n#endif\n");
  EXPECT_THAT(verdictOf({"lib.glsl"}), ElementsAre("lib.glsl:2 warning undeclared-name"));
  EXPECT_EQ(verdictOf({"."}), verdictOf({"lib.glsl"}));
}

TEST_F(AllConfigurations, WhatTheBuildDefinesIsAssumedUnlessATargetIsStated) {
  folder.write("a.frag", "#version 450\n#ifdef ON_GPU\nfloat fog() { return 1.0; }\n#endif\nvoid main() { fog(); }\n");
  EXPECT_THAT(outputOf({"check", "--explain", "a.frag"}),
              HasSubstr("assumed macro: ON_GPU ('fog' is declared only then)"));
  EXPECT_THAT(verdictOf({"--target-env=vulkan1.0", "a.frag"}), ElementsAre("a.frag:5 error undeclared-name"));
  EXPECT_EQ(shaderd({"compile", "a.frag", "-o", "a.spv"}).status, 1);
}

TEST_F(AllConfigurations, ANameThatAProgramQuotesIsTheBuilds) {
  folder.write("a.comp", "#version 450\nfloat a = GAIN;\nfloat b = BIAS;\nfloat c = DEPTH;\nvoid main() {}\n");
  folder.write("host.cpp", "enum { DEPTH };\nvoid build() { compile({{\"GAIN\", gain}}, \"-O -DBIAS=2\"); }\n");
  EXPECT_THAT(verdictOf({"a.comp"}), ElementsAre("a.comp:2 warning build-name", "a.comp:3 warning build-name",
                                                 "a.comp:4 error undeclared-name"));
}

TEST_F(AllConfigurations, ANameThatSeveralFilesLackIsTheBuildsAndATypoIsNot) {
  folder.write("a.comp", "#version 450\nshared ELEMENT data[4];\nvoid main() { data[0] = ELEMENT(1) + data[1]; }\n");
  folder.write("b.comp", "#version 450\nshared ELEMENT item;\nvoid main() { int size = SZIE; }\n");
  EXPECT_THAT(verdictOf({"."}), ElementsAre("a.comp:2 warning build-name", "b.comp:2 warning build-name",
                                            "b.comp:3 error undeclared-name"));
  EXPECT_THAT(verdictOf({"a.comp"}), ElementsAre("a.comp:2 warning build-name"));
}

TEST_F(AllConfigurations, AConstantThatOtherShadersDeclareForThemselvesIsStillMissed) {
  for (const char* name : {"a.frag", "b.frag"}) {
    folder.write(name, "#version 450\nconst float PI = 3.0;\nvoid main() { gl_FragDepth = PI; }\n");
  }
  folder.write("c.frag", "#version 450\nvoid main() { gl_FragDepth = PI; }\n");
  EXPECT_THAT(verdictOf({"."}), ElementsAre("c.frag:2 error undeclared-name"));
}

TEST_F(AllConfigurations, AHeaderIsCheckedWhereItsIncludeIsReached) {
  folder.write(
      "a.frag",
      "#version 450\nconst float seed = 1.0;\n#if GLINT == 3\n#include \"glint.glsl\"\n#endif\nvoid main() {}\n");
  folder.write("glint.glsl", "float glint() { return seed; }\nfloat wrong() { return sead; }\n");
  EXPECT_THAT(verdictOf({"glint.glsl"}), ElementsAre("glint.glsl:2 error undeclared-name"));
  EXPECT_EQ(verdictOf({"."}), verdictOf({"glint.glsl"}));
  EXPECT_THAT(shaderd({"check", "--explain", "glint.glsl"}).output, HasSubstr("assumed macro: GLINT=3"));
}

TEST_F(AllConfigurations, ABodyIsCheckedInTheStubThatIncludesIt) {
  folder.write("stub.frag", "#version 450\n#define radius 2.0\n#include \"body.frag\"\n");
  folder.write("body.frag", "void main() { gl_FragDepth = radius; }\n");
  folder.write("stub.hlsl", "static const float gain = 2;\n#include \"passes.hlsl\"\n");
  folder.write("passes.hlsl", "float4 shade() : SV_Target { return gain; }\n");
  EXPECT_THAT(verdictOf({"body.frag", "passes.hlsl"}), IsEmpty());
  EXPECT_THAT(verdictOf({"."}), IsEmpty());
}

TEST_F(AllConfigurations, ABodyAndItsHeaderGetTheVersionOfTheStub) {
  folder.write("stub.frag", "#version 450\n#include \"body.frag\"\n");
  folder.write("body.frag", "#include \"lib.glsl\"\nvoid main() { nothing; }\n");
  folder.write("lib.glsl", "float halve(float x) { return x / 2.0; }\n");
  for (const char* name : {"body.frag", "lib.glsl"}) {
    EXPECT_THAT(shaderd({"check", "--explain", name}).output, HasSubstr("includer: stub.frag")) << name;
  }
}

TEST_F(AllConfigurations, APacksShaderMayStopWhereItsOptionIsOff) {
  folder.write("shaders/shaders.properties", "");
  folder.write("shaders/settings.glsl", "#define TAPS 2 // [1 2]\n//#define BLUR\n#define GLOW\n");
  folder.write("shaders/composite.fsh",
               "#version 330\n#include \"/settings.glsl\"\nvoid main() {}\n"
               "#ifndef BLUR\n#error needs blur\n#endif\n#ifndef GLOW\n#error needs glow\n#endif\n");
  EXPECT_THAT(verdictOf({"shaders/composite.fsh"}), IsEmpty());
  EXPECT_THAT(outputOf({"check", "--explain", "shaders/composite.fsh"}), HasSubstr("assumed macro: BLUR"));
}

TEST_F(AllConfigurations, FormattingReachesEveryBranchWhateverIsDefined) {
  folder.write(
      "a.frag",
      "void main() {\n#ifdef WARM\nif (true) {\nfloat a=1.0;\n#else\nif (false) {\nfloat b=2.0;\n#endif\n}\n}\n");
  const std::string formatted = outputOf({"format", "a.frag"});
  EXPECT_THAT(formatted, AllOf(HasSubstr("\n        float a = 1.0;"), HasSubstr("\n        float b = 2.0;"),
                               HasSubstr("\n    }\n}")));
  EXPECT_EQ(outputOf({"format", "-DWARM", "a.frag"}), formatted);
}

}  // namespace
}  // namespace shaderd::test
