// `shaderd init`.
#include <gmock/gmock.h>

#include "tests/end_to_end/command_fixture.h"

namespace shaderd::test {

class Init : public CommandFixture {};

TEST_F(Init, StatesWhatABuildWouldNotGuess) {
  folder.write("library/tone.glsl", "#ifdef WARM\nconst float tone = 1.0;\n#endif\n");
  folder.write("sky [old].glsl", "#version 330\n#include \"tone.glsl\"\nvoid main() { gl_FragDepth = tone; }");
  folder.write("mask.hlsl", "float4 main(bool4 a : A) : SV_Target { return a && a; }");
  EXPECT_EQ(shaderd({"compile", "sky [old].glsl", "-o", "a.spv"}).status, 1);
  EXPECT_EQ(shaderd({"compile", "mask.hlsl", "-o", "a.spv"}).status, 1);

  outputOf({"init", "."});
  EXPECT_EQ(Json::parse(contentOf("shaderd.json")), Json::parse(R"({
    "includePaths": ["library"],
    "rules": [
      {"args": ["-HV", "2018"], "files": ["*.hlsl"]},
      {"defines": {"WARM": "1"}, "stage": "frag", "target": "opengl", "files": ["/sky \\[old].glsl"]}
    ]})"));
  EXPECT_EQ(outputOf({"check", "."}), "");
  outputOf({"compile", "sky [old].glsl", "-o", "a.spv"});
  outputOf({"compile", "mask.hlsl", "-o", "a.spv"});
}

TEST_F(Init, NamesFilesOnlyWhereThoseOfOneExtensionDiffer) {
  folder.write("a.frag", "#version 330\nvoid main() {}");
  folder.write("a.vert", "#version 330\nvoid main() {}");
  folder.write("old/b.vert", "varying vec2 uv; void main() { gl_Position = ftransform(); }");
  EXPECT_EQ(Json::parse(outputOf({"init", ".", "-o", "-"})), Json::parse(R"({"rules": [
      {"defaultVersion": "110", "target": "opengl", "files": ["old/b.vert"]},
      {"target": "opengl", "files": ["*.frag", "/a.vert"]}]})"));
}

TEST_F(Init, KeepsSettingsThatExist) {
  folder.write("shaderd.json", "// Mine.\n{}");
  EXPECT_THAT(refusal({"init", "."}), testing::HasSubstr("exists already"));
  EXPECT_EQ(contentOf("shaderd.json"), "// Mine.\n{}");
}

TEST_F(Init, GivesNoRuleToAHeaderWhoseIncluderLooksLikeOne) {
  folder.write("stub.glsl", "#version 330\n#include \"body.glsl\"\n");
  folder.write("body.glsl", "void main() { gl_FragDepth = 1.0; }");
  const std::string settings = outputOf({"init", ".", "-o", "-"});
  EXPECT_THAT(settings, testing::HasSubstr("/stub.glsl"));
  EXPECT_THAT(settings, testing::Not(testing::HasSubstr("body.glsl")));
}

TEST_F(Init, GivesNoRuleToAHeaderThatAMacroNames) {
  folder.write("stub.glsl", "#version 330\n#define BODY \"body.glsl\"\n#include BODY\n");
  folder.write("body.glsl", "void main() { gl_FragDepth = 1.0; }");
  const std::string settings = outputOf({"init", ".", "-o", "-"});
  EXPECT_THAT(settings, testing::HasSubstr("/stub.glsl"));
  EXPECT_THAT(settings, testing::Not(testing::HasSubstr("body.glsl")));
}

TEST_F(Init, DoesNotHideTheSettingsOfAFolderAbove) {
  folder.write("shaderd.json", R"({"defines": {"LIGHTS": 4}})");
  folder.write("water/a.frag", "#version 450\nvoid main() {}");
  EXPECT_THAT(refusal({"init", "water"}), testing::HasSubstr("would hide"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "water/shaderd.json"));
}

TEST_F(Init, DoesNotPutSettingsWhereTheirPathsWouldBeWrong) {
  folder.write("water/a.frag", "#version 450\nvoid main() {}");
  EXPECT_THAT(refusal({"init", "water", "-o", "shaderd.json"}), testing::HasSubstr("relative to"));
  outputOf({"init", "water", "-o", "draft.json"});
  EXPECT_THAT(contentOf("draft.json"), testing::HasSubstr("*.frag"));
}

}  // namespace shaderd::test
