// Commands that work on a whole project.
#include <gmock/gmock.h>

#include "tests/end_to_end/command_fixture.h"

namespace shaderd::test {

class Folders : public CommandFixture {};

TEST_F(Folders, AMistakeInASharedHeaderHasTheGravestSeverityThatAShaderGivesIt) {
  folder.write("tint.hlsli", "float4 tint; float3 rgb() { float3 v = tint; return v; }");
  for (const char* name : {"a.hlsl", "b.hlsl"}) {
    folder.write(name, "#include \"tint.hlsli\"\nfloat4 main() : SV_Target { return rgb().xyzz; }");
  }
  folder.write("shaderd.json", R"({"rules": [{"files": "b.hlsl", "diagnostics": {"implicit-truncation": "error"}}]})");
  const ProcessResult result = shaderd({"check", "."});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, testing::HasSubstr("1 error, 0 warnings"));
}

TEST_F(Folders, BracesInAGitignoreStandForThemselves) {
  folder.write(".gitignore", "*.{frag,spv}\n{old}/\n");
  folder.write("a.frag", "#version 450\nvoid main() { tracked; }");
  folder.write("{old}/b.frag", "#version 450\nvoid main() { ignored; }");
  const std::string output = shaderd({"check", "."}).output;
  EXPECT_THAT(output, testing::HasSubstr("'tracked'"));
  EXPECT_THAT(output, testing::Not(testing::HasSubstr("'ignored'")));
}

TEST_F(Folders, PatternsWorkInAProjectWhoseOwnNameLooksLikeOne) {
  folder.write("{game}/shaderd.json", R"({"includePaths": "plugins/*/include", "library": "lib/*.glsl"})");
  folder.write("{game}/plugins/fog/include/fog.glsl", "const float fog = 1.0;");
  folder.write("{game}/lib/light.glsl", "float light() { return 1.0; }");
  folder.write("{game}/a.frag", "#version 450\n#include <fog.glsl>\nvoid main() { gl_FragDepth = fog * light(); }");
  EXPECT_EQ(shaderd({"compile", "{game}/a.frag", "-o", "a.spv"}).status, 0);
}

TEST(SettingsFile, IsLeftAsItIsIfItsEncodingCannotHoldTheChange) {
  const std::string latin1 = "// Caf\xE9\n{}";
  Session session;
  session.folder.write("shaderd.json", latin1);
  const Buffer shader = session.open("光.frag", "#version 450\nvoid main() {}");
  const Json arguments = {{"uri", shader.uri()}, {"defines", {{"FOG", 1}}}};
  const Json response = session.client.call(
      "workspace/executeCommand", {{"command", "shaderd.addDefines"}, {"arguments", Json::array({arguments})}});
  EXPECT_THAT(response.dump(), testing::HasSubstr("save it as UTF-8"));
  EXPECT_EQ(readFile(session.folder.path() / "shaderd.json"), latin1);
}

TEST_F(Folders, NoViewOfAShaderOverwritesAFileThatItRead) {
  folder.write("shaderd.json", "{}");
  folder.write("fog.glsl", "const float fog = 1.0;");
  folder.write("a.frag", "#version 450\n#include \"fog.glsl\"\nvoid main() {}");
  for (const char* command : {"ast", "preprocess", "reflect"}) {
    for (const char* input : {"a.frag", "fog.glsl", "shaderd.json"}) {
      const std::string before = contentOf(input);
      EXPECT_THAT(refusal({command, "a.frag", "-o", input}), testing::HasSubstr("would overwrite"));
      EXPECT_EQ(contentOf(input), before);
    }
  }
}

}  // namespace shaderd::test
