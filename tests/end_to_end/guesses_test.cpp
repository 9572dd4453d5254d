// What is guessed, on what evidence, and what a build refuses to guess.
#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

class Guesses : public CommandFixture {
 protected:
  ProcessResult compile(const std::string& name, std::string_view text) {
    folder.write(name, text);
    return shaderd({"compile", name, "-o", "out.spv"});
  }

  /// The minor version of SPIR-V in a module that has to compile without a word.
  int versionOf(const std::string& name, std::string_view text) {
    const ProcessResult result = compile(name, text);
    EXPECT_EQ(result.errors, "");
    return result.status == 0 ? contentOf("out.spv").at(5) : -1;
  }

  std::string listing() const { return outputOf({"spirv", "out.spv"}); }

  std::string check(const std::string& name, std::string_view text) {
    folder.write(name, text);
    return shaderd({"check", name}).output;
  }
};

constexpr std::string_view kVectorChoice = "float4 main(float4 a : A) : SV_Target {\n  return a > 0 ? a : -a;\n}\n";

TEST_F(Guesses, ABuildTakesTheOldestSpirvThatHasTheFeatures) {
  const std::string start = "#version 460\n#extension ";
  EXPECT_EQ(versionOf("a.comp", start + "GL_EXT_control_flow_attributes : require\nvoid main() {}"), 0);
  EXPECT_EQ(versionOf("a.comp", start + "GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupElect(); }"), 3);
  EXPECT_EQ(versionOf("a.rgen", start + "GL_EXT_ray_tracing : require\nvoid main() {}"), 4);
  EXPECT_EQ(versionOf("a.task", start + "GL_EXT_mesh_shader : require\nvoid main() { EmitMeshTasksEXT(1, 1, 1); }"), 4);
  EXPECT_EQ(versionOf("a.hlsl", "float4 main() : SV_Target { return 1; }"), 0);
  EXPECT_EQ(versionOf("a.hlsl", "float main(float a : A) : SV_Target { return WaveActiveSum(a); }"), 3);
  EXPECT_EQ(versionOf("a.hlsl", "[shader(\"raygeneration\")] void trace() {}"), 4);
}

TEST_F(Guesses, ABuildKeepsToAStatedVersion) {
  folder.write("a.hlsl", "float main(float a : A) : SV_Target { return WaveActiveSum(a); }");
  for (const char* option : {"--target-env=vulkan1.0", "--target-spv=spv1.0"}) {
    EXPECT_THAT(shaderd({"compile", option, "a.hlsl", "-o", "out.spv"}).errors, HasSubstr("SPIR-V 1.3"));
  }
}

TEST_F(Guesses, ABuildHasVulkansRulesAndMacros) {
  EXPECT_EQ(versionOf("a.frag", "#version 330\n#ifndef VULKAN\n#error\n#endif\nvoid main() {}"), 0);
  EXPECT_THAT(listing(), HasSubstr("OriginUpperLeft"));
  folder.write("a.hlsl",
               "#ifdef __spirv__\n[[vk::binding(7)]]\n#endif\nBuffer<float> data;\n"
               "float main() : SV_Target { return data[0]; }");
  EXPECT_EQ(Json::parse(outputOf({"reflect", "a.hlsl"}))["bindings"][0]["binding"], 7);
}

TEST_F(Guesses, GlslThatVulkanRefusesIsBuiltForOpenGlWithAWarning) {
  const std::string shader = "#version 330\nuniform vec4 tint;\nout vec4 colour;\nvoid main() { colour = tint; }\n";
  const ProcessResult result = compile("a.frag", shader);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, AllOf(StartsWith("a.frag:2:"), HasSubstr("warning: "), HasSubstr("[not-vulkan]")));
  EXPECT_THAT(listing(), HasSubstr("OriginLowerLeft"));
  EXPECT_EQ(shaderd({"compile", "-Werror", "a.frag", "-o", "out.spv"}).status, 1);
  EXPECT_EQ(shaderd({"compile", "--target-env=opengl", "a.frag", "-o", "out.spv"}).errors, "");
  EXPECT_EQ(shaderd({"compile", "--target-env=vulkan1.0", "a.frag", "-o", "out.spv"}).status, 1);
  EXPECT_THAT(compile("a.frag", shader + "int a = typo;").errors,
              AllOf(HasSubstr("'typo'"), Not(HasSubstr("location"))));
}

TEST_F(Guesses, ABuildGuessesNoVersionNoNarrowTypesAndNoMacro) {
  EXPECT_EQ(compile("a.hlsl", kVectorChoice).status, 1);
  EXPECT_THAT(compile("a.hlsl", "float main() : SV_Target { float16_t a = 1; return a; }").errors,
              HasSubstr("needs -enable-16bit-types"));
  EXPECT_THAT(compile("both.glsl",
                      "#version 450\n#ifdef VERTEX\nvoid main() {}\n#endif\n#ifdef FRAGMENT\nvoid main() {}\n#endif\n")
                  .errors,
              HasSubstr("choose one with --variant: vert, frag"));
  outputOf({"compile", "--variant=frag", "both.glsl", "-o", "out.spv"});
  EXPECT_THAT(listing(), HasSubstr("OpEntryPoint Fragment"));
}

TEST_F(Guesses, AShaderWithNoVersionMayNameAVariableSample) {
  folder.write("name.frag", "in vec4 tint; out vec4 colour; void main() { vec4 sample = tint; colour = sample; }");
  folder.write("keyword.frag", "sample in vec4 tint; out vec4 colour; void main() { colour = tint; }");
  EXPECT_EQ(outputOf({"check", "name.frag"}), "");
  EXPECT_EQ(outputOf({"check", "keyword.frag"}), "");
}

TEST_F(Guesses, AConstantWithAStagesNameChoosesNoStage) {
  const std::string stages = "#ifdef VERTEX\nvoid main() {}\n#endif\n#ifdef FRAGMENT\nvoid main() { stray; }\n#endif\n";
  folder.write("constant.glsl", "#define CS 1.0\n" + stages);
  EXPECT_THAT(shaderd({"check", "--one-configuration", "constant.glsl"}).output, HasSubstr("'stray'"));
  folder.write("chosen.glsl", "#define VERTEX 1\n" + stages);
  EXPECT_EQ(outputOf({"check", "--one-configuration", "chosen.glsl"}), "");
}

TEST_F(Guesses, OnlyAnActiveUseEnablesNarrowTypes) {
  folder.write("a.hlsl", "#if NARROW\nfloat16_t a;\n#endif\nhalf main() : SV_Target { return 1; }");
  EXPECT_THAT(outputOf({"check", "--explain", "a.hlsl"}), Not(HasSubstr("16-bit")));
  EXPECT_THAT(outputOf({"check", "--explain", "-DNARROW", "a.hlsl"}), HasSubstr("16-bit types: enabled"));

  Session session;
  Buffer buffer = session.open("a.hlsl", "#if 0\nfloat16_t a;\n#endif\n");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  buffer.replace("0", "1");
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

TEST_F(Guesses, NarrowTypesInAnOldModelGetAWarning) {
  folder.write("a.hlsl", "half main() : SV_Target { return 1; }");
  EXPECT_THAT(outputOf({"check", "-Tps_6_1", "-enable-16bit-types", "a.hlsl"}), HasSubstr("Shader Model 6.2"));
  EXPECT_THAT(outputOf({"check", "-Tps_6_2", "-HV", "2017", "-enable-16bit-types", "a.hlsl"}), HasSubstr("HLSL 2018"));
  EXPECT_EQ(outputOf({"check", "-Tps_6_2", "-enable-16bit-types", "a.hlsl"}), "");
}

TEST_F(Guesses, AShaderWithNoVersionIsInOneOfTheTwoOldest) {
  EXPECT_THAT(check("a.frag", "precision mediump float;\nvoid main() { gl_FragColor = vec4(1.0) * 2; }"),
              HasSubstr("error"));
  EXPECT_THAT(check("a.vert", "attribute vec4 at;\nvoid main() { gl_Position = at * 2; }"), HasSubstr("error"));
  EXPECT_EQ(check("a.vert", "void main() { vec4 patch = gl_Vertex; gl_Position = patch; }"), "");
  EXPECT_EQ(check("a.vert", "attribute mat4 m;\nvoid main() { gl_Position = vec4(mat3(m)[0], 1.0); }"), "");
}

TEST_F(Guesses, NewerWordsShowThatTheHostAddsAVersion) {
  EXPECT_EQ(check("a.frag", "in vec4 tint;\nvoid main() { gl_FragColor = tint * 2; }"), "");
  EXPECT_THAT(
      check("a.frag",
            "precision highp float;\nuniform sampler2D s;\nvoid main() { gl_FragColor = texture(s, vec2(0)); }"),
      AllOf(StartsWith("a.frag:3:"), HasSubstr("[guessed-version]"), Not(HasSubstr(": error: "))));
}

TEST_F(Guesses, WhatNeedsHlsl2018KeepsAWarningThroughEdits) {
  Session session;
  Buffer buffer = session.open("a.hlsl", kVectorChoice);
  const auto warnedLines = [&buffer] {
    std::vector<int> lines;
    for (const Json& diagnostic : buffer.diagnostics()) {
      EXPECT_EQ(diagnostic["code"], "guessed-version");
      lines.push_back(diagnostic["range"]["start"]["line"]);
    }
    return lines;
  };
  EXPECT_THAT(warnedLines(), ElementsAre(1));
  buffer.replace("  return", "  a = a > 1 ? a : 0;\n  return");
  EXPECT_THAT(warnedLines(), ElementsAre(1, 2));
  buffer.replace("a > 1 ? a : 0", "-a");
  buffer.replace("a > 0 ? a : -a", "a");
  EXPECT_THAT(warnedLines(), IsEmpty());
  EXPECT_THAT(buffer.ask("shaderd/status")["explanation"].dump(), Not(HasSubstr("2018")));
}

}  // namespace
}  // namespace shaderd::test
