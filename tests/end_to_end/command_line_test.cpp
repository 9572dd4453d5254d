// The commands, their output and their exit status.
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

class CommandLine : public CommandFixture {
 protected:
  CommandLine() {
    folder.write("tint.frag", kTintShader);
    folder.write("bad.frag", "#version 450\nvoid main() {\n\tint größe = 1;\n}\n");
    folder.write("typo.frag", "#version 450\nvoid main() {\n    int a = missing;\n}\n");
  }
};

TEST_F(CommandLine, PrintsItsVersionAndHelp) {
  EXPECT_THAT(shaderd({"--version"}).output, testing::MatchesRegex("shaderd \\w+\\.\\w+\\.\\w+\n"));
  EXPECT_THAT(shaderd({"--help"}).output, HasSubstr("compile"));
  EXPECT_THAT(shaderd({"compile", "--help"}).output, AllOf(HasSubstr("-o OUT"), HasSubstr("--target-env=")));
}

TEST_F(CommandLine, RefusesWrongUsageWithTheWayOut) {
  EXPECT_THAT(refusal({"chekc"}), HasSubstr("did you mean 'check'"));
  EXPECT_THAT(refusal({"check"}), HasSubstr("no input"));
  EXPECT_THAT(refusal({"check", "--stag=frag", "tint.frag"}), HasSubstr("did you mean '--stage'"));
  EXPECT_THAT(refusal({"check", "--stage=pixel", "tint.frag"}), HasSubstr("vert tesc"));
  EXPECT_THAT(refusal({"check", "absent.frag"}), HasSubstr("cannot read 'absent.frag'"));
  EXPECT_THAT(refusal({"compile", "tint.frag"}), HasSubstr("-o"));
  EXPECT_THAT(refusal({"compile", "tint.frag", "-o", "./tint.frag"}), HasSubstr("overwrite"));
  EXPECT_THAT(refusal({"compile", "tint.frag", "-o", "no/folder.spv"}), HasSubstr("cannot write"));
  EXPECT_THAT(refusal({"spirv", "--variant=night", "tint.frag"}), HasSubstr("no variant 'night'"));
}

TEST_F(CommandLine, CheckShowsTheLineAndMarksTheRange) {
  EXPECT_EQ(shaderd({"check", "tint.frag"}).status, 0);
  const ProcessResult result = shaderd({"check", "typo.frag"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, StartsWith("typo.frag:3:13: error: "));
  EXPECT_THAT(result.output, HasSubstr("]\n    3 |     int a = missing;\n      |             ^~~~~~~\n"));
  EXPECT_THAT(shaderd({"check", "bad.frag"}).output, HasSubstr("\n      | \t    "));
}

TEST_F(CommandLine, CheckNeedsNoMainButCompileDoes) {
  folder.write("library.frag", "#version 450\nvoid helper() {}\n");
  EXPECT_EQ(shaderd({"check", "library.frag"}).status, 0);
  EXPECT_EQ(shaderd({"compile", "library.frag", "-o", "out.spv"}).status, 1);
}

TEST_F(CommandLine, AFailedCompileLeavesTheOutputAsItWas) {
  ASSERT_EQ(shaderd({"compile", "tint.frag", "-o", "out.spv"}).status, 0);
  const std::string module = readFile(folder.path() / "out.spv");
  EXPECT_THAT(module, StartsWith("\x03\x02\x23\x07"));
  EXPECT_EQ(shaderd({"compile", "typo.frag", "-o", "out.spv"}).status, 1);
  EXPECT_EQ(readFile(folder.path() / "out.spv"), module);
  EXPECT_THAT(shaderd({"spirv", "out.spv"}).output, HasSubstr("OpEntryPoint Fragment"));
}

TEST_F(CommandLine, CompileAsksWhereThePreviewWouldGuess) {
  folder.write("both.hlsl", kTwoStageShader);
  folder.write("plain.glsl", "#version 450\nvoid main() {}\n");
  EXPECT_THAT(refusal({"compile", "both.hlsl", "-o", "out.spv"}), HasSubstr("vertexMain, pixelMain"));
  EXPECT_THAT(refusal({"compile", "plain.glsl", "-o", "out.spv"}), HasSubstr("--stage"));
  EXPECT_THAT(shaderd({"spirv", "-E", "pixelMain", "both.hlsl"}).output, HasSubstr("OpEntryPoint Fragment"));
  EXPECT_THAT(shaderd({"spirv", "plain.glsl"}).output, HasSubstr("OpEntryPoint"));
}

TEST_F(CommandLine, OptionsOverruleTheSettingsFile) {
  folder.write("shaderd.json", R"({"defines": {"missing": 1}})");
  EXPECT_EQ(shaderd({"check", "typo.frag"}).status, 0);
  EXPECT_EQ(shaderd({"check", "-D", "missing=vec2(0)", "typo.frag"}).status, 1);
}

TEST_F(CommandLine, AFolderIsCheckedWithEachMistakeListedOnce) {
  folder.write("fx/shaderd.json", R"({"exclude": "old/**", "variants": {"day": {"defines": ["SUN=1"]}, "night": {}}})");
  folder.write("fx/shared.glsl", "int shine() { return SUN; }\n");
  folder.write("fx/a.frag", "#include \"shared.glsl\"\nvoid main() {}\n");
  folder.write("fx/b.frag", "#include \"shared.glsl\"\nvoid main() {}\n");
  folder.write("fx/old/c.frag", "broken");
  folder.write("fx/Game.cs", "class Game { static void Main() {} }");
  const ProcessResult result = shaderd({"check", "--format=json", "fx"});
  EXPECT_EQ(result.status, 1);
  const Json diagnostics = Json::parse(result.output)["diagnostics"];
  ASSERT_EQ(diagnostics.size(), 1U) << diagnostics;
  EXPECT_EQ(diagnostics[0]["file"], "fx/shared.glsl");
  EXPECT_EQ(diagnostics[0]["variants"], Json::array({"night"}));
  EXPECT_EQ(shaderd({"check", "--variant=day", "fx"}).errors, "3 files: 0 errors, 0 warnings\n");
  EXPECT_THAT(refusal({"check", "--variant=dusk", "fx"}), HasSubstr("no file has the variant 'dusk'"));
}

TEST_F(CommandLine, ChecksThatAStatedEntryPointExists) {
  folder.write("one.hlsl", "float4 shade() : SV_Target { return 1; }");
  outputOf({"check", "-E", "shade", "one.hlsl"});
  EXPECT_THAT(shaderd({"check", "-E", "shine", "one.hlsl"}).output, HasSubstr("no entry point named 'shine'"));
}

TEST_F(CommandLine, WritesSarif) {
  const Json run = Json::parse(shaderd({"check", "--format=sarif", "typo.frag"}).output)["runs"][0];
  EXPECT_EQ(run["results"][0]["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
  EXPECT_EQ(run["results"][0]["locations"][0]["physicalLocation"], R"({"artifactLocation": {"uri": "typo.frag"},
      "region": {"startLine": 3, "startColumn": 13, "endLine": 3, "endColumn": 20}})"_json);
}

TEST_F(CommandLine, ExplainsItsGuesses) {
  folder.write("part.glsl", "int part = WHOLE;\n");
  folder.write("whole.comp", "#version 450\n#define WHOLE 1\n#include \"part.glsl\"\nvoid main() {}\n");
  const ProcessResult result = shaderd({"check", "--explain", "part.glsl"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("includer: whole.comp"), HasSubstr("stage: comp (the file's name has 'comp')")));
}

}  // namespace shaderd::test
