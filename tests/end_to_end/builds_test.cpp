// What a build system relies on: the search for includes, the files that are written, and the checks of a pipeline.
#include <filesystem>
#include <iterator>
#include <string>

#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {
namespace {

class Builds : public CommandFixture {
 protected:
  Builds() { folder.write("tint.frag", kTintShader); }

  std::string link(const std::string& version, const std::string& vertex, const std::string& fragment) {
    folder.write("a.vert", "#version " + version + "\n" + vertex);
    folder.write("a.frag", "#version " + version + "\nprecision mediump float;\n" + fragment);
    return shaderd({"check", "--link", "a.vert", "a.frag"}).output;
  }
};

TEST_F(Builds, AQuotedIncludeSearchesTheStackBeforeTheIncludePaths) {
  folder.write("app/a.hlsl", "#if 1\n#include \"../lib/outer.h\"\n#endif\n");
  folder.write("lib/outer.h", "#include \"deep/inner.h\"\n");
  folder.write("lib/deep/inner.h", "#include \"x.h\"\n#include \"y.h\"\n#include <x.h>\n");
  for (const std::string place : {"app", "lib", "other"}) {
    folder.write(place + "/x.h", "int x_" + place + ";\n");
  }
  folder.write("app/y.h", "int y_app;\n");
  folder.write("other/y.h", "int y_other;\n");
  EXPECT_EQ(outputOf({"preprocess", "-Iother", "app/a.hlsl"}), "int x_lib;\nint y_app;\nint x_other;\n");
}

TEST_F(Builds, TheNearestShaderToolsConfigIsSearchedFirst) {
  for (const std::string place : {"outer", "outer/inner"}) {
    folder.write(place + "/shadertoolsconfig.json",
                 R"({"hlsl.additionalIncludeDirectories": ["h"], "hlsl.virtualDirectoryMappings": {"/V": "h"}})");
  }
  folder.write("outer/h/x.h", "int far;\n");
  folder.write("outer/inner/h/x.h", "int near;\n");
  folder.write("outer/inner/a.hlsl", "#include \"x.h\"\n#include \"/V/x.h\"\n");
  EXPECT_THAT(outputOf({"preprocess", "outer/inner/a.hlsl"}), AllOf(HasSubstr("near"), Not(HasSubstr("far"))));
}

TEST_F(Builds, HasIncludeAsksWhatAnIncludeWouldFind) {
  folder.write("inc/sub/x-1.h", "");
  folder.write("a.hlsl", R"(#define NAME "inc/sub/x-1.h"
#define sub other
#if defined(__has_include) && __has_include(NAME) && __has_include(<sub/x-1.h>) && !__has_include("absent.h")
int found;
#endif
)");
  EXPECT_EQ(outputOf({"preprocess", "-Iinc", "a.hlsl"}), "int found;\n");
  for (const std::string operand : {"", "(", "()", "(x)", "(<x)", "(\"x\"", "(\""}) {
    folder.write("a.hlsl", "#if __has_include" + operand + "\n#endif\n");
    EXPECT_EQ(shaderd({"check", "a.hlsl"}).status, 1) << operand;
  }
}

TEST_F(Builds, HasIncludeFollowsTheFilesAndNoGuess) {
  Session session;
  session.folder.write("elsewhere/x.hlsli", "");
  const Buffer buffer = session.open("fx/a.hlsl", "#if __has_include(\"x.hlsli\")\n#error found\n#endif\n");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  session.save("fx/x.hlsli", "");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(2, "found")));
}

TEST_F(Builds, NeitherOutputIsReplacedUnlessBothCanBe) {
  folder.write("out/a.d", "old");
  folder.write("out/a.spv", "old");
  refusal({"compile", "tint.frag", "-o", "absent/a.spv", "-MF", "out/a.d"});
  refusal({"compile", "tint.frag", "-o", "out/a.spv", "-MF", "absent/a.d"});
  refusal({"compile", "tint.frag", "-o", "out/a.spv", "-MF", "out"});
  refusal({"compile", "tint.frag", "-o", "out/a.spv", "-MF", "./out/a.spv"});
  EXPECT_EQ(contentOf("out/a.d") + contentOf("out/a.spv"), "oldold");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "out"), {}), 2);
}

TEST_F(Builds, ADependencyFileAvoidsWhatMakeWouldMisread) {
  folder.write("os=linux/a.frag", kTintShader);
  const auto inside = folder.path() / "os=linux";
  EXPECT_EQ(runProcess({shaderdPath(), "compile", "a.frag", "-o", "a.spv", "-MD"}, inside).status, 0);
  EXPECT_EQ(contentOf("os=linux/a.spv.d"), "a.spv: \\\n  a.frag\n");
  EXPECT_THAT(refusal({"compile", "os=linux/a.frag", "-o", "a.spv", "-MD"}), HasSubstr("has a '='"));
  EXPECT_THAT(refusal({"compile", "tint.frag", "-o", "50%.spv", "-MD"}), HasSubstr("has a '%'"));
}

TEST_F(Builds, ACArrayNeedsANameThatCompilersTake) {
  for (const std::string name : {"default", "class", "_Bool", "uint32_t", "INT8_MAX", "main"}) {
    EXPECT_THAT(refusal({"compile", "tint.frag", "--c-array=" + name, "-o", "a.h"}), HasSubstr("reserved")) << name;
  }
  for (const std::string name : {"default_frag", "_2d", "integer"}) {
    outputOf({"compile", "tint.frag", "--c-array=" + name, "-o", "a.h"});
  }
}

TEST_F(Builds, IgnoreRulesStopAtANestedRepository) {
  folder.write("top/.git/HEAD", "");
  folder.write("top/.gitignore", "debug/\n");
  folder.write("top/engine/.git", "");
  folder.write("top/engine/.gitignore", "old/\n");
  for (const std::string place : {"debug", "engine/debug", "engine/old", "game/debug"}) {
    folder.write("top/" + place + "/a.frag", "int a = b;");
  }
  const ProcessResult result = shaderd({"check", "top"});
  EXPECT_THAT(result.output, StartsWith("top/engine/debug/a.frag"));
  EXPECT_EQ(Json::parse(shaderd({"check", "--format=json", "top"}).output)["diagnostics"].size(), 1U);
}

TEST_F(Builds, SarifDoublesBracesAndDescribesItsRules) {
  folder.write("a.frag", "#version 450\n#error {0}\n");
  const Json log = Json::parse(shaderd({"check", "--format=sarif", "a.frag"}).output);
  EXPECT_THAT(log["$schema"].get<std::string>(), HasSubstr("sarif-schema-2.1.0"));
  EXPECT_THAT(log["runs"][0]["results"][0]["message"]["text"].get<std::string>(), HasSubstr("{{0}}"));
  for (const char* key : {"shortDescription", "fullDescription", "help"}) {
    EXPECT_THAT(log["runs"][0]["tool"]["driver"]["rules"][0][key]["text"].get<std::string>(), HasSubstr("directive"));
  }
}

TEST_F(Builds, EsStagesMustAgreeOnPrecisionsAndInterpolation) {
  const std::string lights = "struct Light { float gain; };\nuniform Light light;\nvoid main() {}";
  EXPECT_THAT(link("300 es", lights, lights), HasSubstr("'light.gain' is mediump here, but highp in 'a.vert'"));
  EXPECT_THAT(link("300 es", "flat out float a;\nvoid main() {}", "in float a;\nvoid main() {}"),
              HasSubstr("'a' is smooth here, but flat"));
  EXPECT_EQ(link("330", lights, lights), "");

  const std::string vertex = "uniform float time;\nvoid main() { gl_Position = vec4(time); }";
  EXPECT_EQ(link("100", vertex, "uniform float time;\nvoid main() {}"), "");
  EXPECT_THAT(link("100", vertex, "uniform float time;\nvoid main() { gl_FragColor = vec4(time); }"),
              HasSubstr("'time' is mediump"));
}

}  // namespace
}  // namespace shaderd::test
