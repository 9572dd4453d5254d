// What build scripts get from the compiler: optimizing, debug information, remapping, reflection and linking.
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {

class Toolbox : public CommandFixture {
 protected:
  Toolbox() {
    folder.write("tint.frag", kTintShader);
    folder.write("my lib/halve.glsl", "float halve(float x) {\n  return x / 2.0;\n}\n");
    folder.write("loop.comp", R"(#version 450
#include "my lib/halve.glsl"
layout(local_size_x = 8, local_size_y_id = 1) in;
layout(constant_id = 3) const float scale = 1.5;
layout(push_constant) uniform Push { uint count; };
layout(set = 1, binding = 2, std430) buffer Data { vec3 origin; mat2 turn; float values[]; } data;
layout(binding = 0) uniform sampler2DArray layers[2];
void main() {
  for (uint i = 0; i < count; ++i) {
    if (i > 2) data.values[i] = halve(scale);
  }
}
)");
  }

  /// Compiles, has the current spirv-val look at the module, and returns its listing.
  std::string listingOf(std::vector<std::string> words) const {
    words.insert(words.begin(), {"compile", "--validate", "-o", "out.spv"});
    outputOf(std::move(words));
    if (const std::optional<std::string> validator = findTool("spirv-val")) {
      EXPECT_EQ(runProcess({*validator, "out.spv"}, folder.path()).errors, "");
    }
    return outputOf({"spirv", "out.spv"});
  }
};

TEST_F(Toolbox, OptimizingInlinesAndKeepsTheSourceMap) {
  EXPECT_THAT(listingOf({"loop.comp"}), HasSubstr("OpFunctionCall"));
  EXPECT_THAT(listingOf({"-O", "loop.comp"}),
              AllOf(Not(HasSubstr("OpFunctionCall")), Not(HasSubstr("OpLine")), Not(HasSubstr("OpString"))));
  EXPECT_THAT(listingOf({"-Os", "-g", "loop.comp"}), AllOf(Not(HasSubstr("OpFunctionCall")), HasSubstr("OpLine")));
  EXPECT_THAT(outputOf({"spirv", "-O", "tint.frag"}),
              AllOf(HasSubstr("; color = tint * gain;"), Not(HasSubstr("%gain"))));
}

#if !SHADERD_SPIRV_TOOLS
TEST_F(Toolbox, ABuildWithoutSpirvToolsSaysSoWhereTheyAreNeeded) {
  EXPECT_THAT(shaderd({"compile", "-O", "--validate", "tint.frag", "-o", "out.spv"}).errors,
              HasSubstr("not validated: this build"));
  EXPECT_EQ(contentOf("out.spv"), outputOf({"compile", "-O", "tint.frag", "-o", "-"}));
}
#endif

TEST_F(Toolbox, AModuleThatIsTooNewForAToolIsWrittenWithAWarning) {
  folder.write("new.comp", R"(#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 60000) void future(uint x);
void main() { future(1u); }
)");
  const ProcessResult result = shaderd({"compile", "-O", "--remap", "--validate", "new.comp", "-o", "out.spv"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("not remapped"), HasSubstr("not validated")));
  EXPECT_EQ(shaderd({"compile", "--remap", "-Werror", "new.comp", "-o", "out.spv"}).status, 1);
  EXPECT_EQ(shaderd({"compile", "--remap", "-w", "new.comp", "-o", "out.spv"}).errors, "");
}

TEST_F(Toolbox, DebugInformationHoldsEveryFileAndStripRemovesIt) {
  EXPECT_THAT(listingOf({"-g", "loop.comp"}),
              AllOf(HasSubstr("OpString \"my lib/halve.glsl\""), HasSubstr("OpSource GLSL 450"),
                    HasSubstr("return x / 2.0;"), testing::ContainsRegex("OpLine %\\w+ 2 10")));
  EXPECT_THAT(listingOf({"-g", "--strip", "loop.comp"}), AllOf(Not(HasSubstr("OpName")), Not(HasSubstr("OpSource"))));
}

TEST_F(Toolbox, ALongSourceIsContinued) {
  std::string text = std::string(kTintShader) + "// ";
  for (int count = 0; count < 100'000; ++count) {
    text += "光";
  }
  folder.write("long.frag", text);
  EXPECT_THAT(listingOf({"-g", "long.frag"}), HasSubstr("光\"\n               OpSourceContinued \"光"));
}

TEST_F(Toolbox, RemappingDropsTheUnusedAndGivesAFunctionTheSameBytesEverywhere) {
  EXPECT_THAT(listingOf({"--remap", "--keep-uncalled", "tint.frag"}), Not(HasSubstr("%unused")));
  listingOf({"--remap", "-g", "loop.comp"});

  folder.write("a.frag", "#version 450\n#include \"my lib/halve.glsl\"\nvoid main() { gl_FragDepth = halve(1.0); }");
  const std::string small = outputOf({"compile", "--remap", "a.frag", "-o", "-"});
  const std::string large = outputOf({"compile", "--remap", "loop.comp", "-o", "-"});
  const std::string division = small.substr(small.find(std::string("\x88\0\5\0", 4)), 20);
  EXPECT_NE(large.find(division), std::string::npos);
}

TEST_F(Toolbox, TheTypedTreeShowsConversionsPositionsAndTheInterface) {
  folder.write("a.frag", "#version 450\nlayout(location = 1) flat in int n;\nvoid main() {\n  float f = n + 0.5;\n}\n");
  EXPECT_THAT(
      outputOf({"ast", "a.frag"}),
      AllOf(HasSubstr("      Binary '+' float <4:13>\n        Convert float (implicit) <4:13>\n          Global 'n' "
                      "int <4:13>\n"),
            HasSubstr("Interface\n  EntryPoint void main() stage=frag\n  Variable flat in int n location=1\n")));
}

TEST_F(Toolbox, PreprocessingKeepsWhatStillMatters) {
  const std::string_view source = R"(#version 450
/* Why. */ #extension GL_EXT_control_flow_attributes : enable
#include "my lib/halve.glsl"
#define NEGATE(x) -x
#if QUALITY > 1
void main() {
  [[unroll]] for (int i = NEGATE(-1); i < QUALITY; ++i) {}  // Gone.
}
#endif
)";
  EXPECT_EQ(outputOf({"preprocess", "-DQUALITY=2", "-"}, source), R"(#version 450
#extension GL_EXT_control_flow_attributes : enable
float halve(float x) {
  return x / 2.0;
}
void main() {
  [[unroll]] for (int i = - -1; i < 2; ++i) {}
}
)");
  EXPECT_EQ(shaderd({"preprocess", "-"}, "not a shader").status, 0);
  EXPECT_EQ(shaderd({"preprocess", "-"}, "#error no").status, 1);
}

TEST_F(Toolbox, ReflectionGivesWhatAHostNeeds) {
  const Json reflection = Json::parse(outputOf({"reflect", "loop.comp"}));
  EXPECT_EQ(reflection["entryPoints"], R"([{"name": "main", "stage": "comp", "workgroupSize": [8, 1, 1]}])"_json);
  EXPECT_THAT(reflection["specializationConstants"],
              testing::Contains(R"({"name": "scale", "id": 3, "type": "float", "default": 1.5})"_json));
  EXPECT_EQ(reflection["pushConstants"][0]["size"], 4);
  EXPECT_THAT(
      reflection["bindings"],
      testing::UnorderedElementsAre(
          R"({
    "name": "data", "type": "Data", "kind": "storageBuffer", "set": 1, "binding": 2, "size": 32, "used": true, "members": [
      {"name": "origin", "type": "vec3", "offset": 0, "size": 12},
      {"name": "turn", "type": "mat2", "offset": 16, "size": 16, "matrixStride": 8, "rowMajor": false},
      {"name": "values", "type": "float", "array": [0], "offset": 32, "size": 0, "arrayStride": 4}]})"_json,
          R"({"name": "layers", "type": "sampler2DArray", "array": [2], "kind": "combinedImageSampler", "set": 0, "binding": 0, "used": false})"_json));

  folder.write("both.hlsl", kTwoStageShader);
  EXPECT_THAT(Json::parse(outputOf({"reflect", "-E", "pixelMain", "both.hlsl"}))["inputs"],
              testing::Contains(R"({"name": "in.TEXCOORD", "type": "vec2", "location": 0, "used": true})"_json));
}

TEST_F(Toolbox, ReflectionComputesLengthsFromTheDefaults) {
  folder.write("sized.comp", R"(#version 450
layout(local_size_x_id = 1, local_size_x = 3) in;
layout(constant_id = 0) const int n = 4;
layout(binding = 0) uniform sampler2D doubled[n * 2];
layout(binding = 1) uniform sampler2D chosen[-n < 0 && !(n == 5) ? (-n >> 1) + 9 : 1];
layout(binding = 2) uniform sampler2D fromVector[(gl_WorkGroupSize.yx + uvec2(n)).y];
layout(push_constant) uniform Push { float values[n + 1]; };
void main() {})");
  const Json reflection = Json::parse(outputOf({"reflect", "sized.comp"}));
  Json lengths;
  for (const Json& binding : reflection["bindings"]) {
    lengths[binding["name"]] = binding["array"][0];
  }
  EXPECT_EQ(lengths, R"({"doubled": 8, "chosen": 7, "fromVector": 7})"_json);
  EXPECT_EQ(reflection["pushConstants"][0]["size"], 20);
}

TEST_F(Toolbox, ALinkedFileHasItsOwnDefaults) {
  folder.write("rows.frag", R"(#version 450
precision mediump float;
layout(row_major) uniform;
layout(std140) buffer;
highp float other();
void main() { gl_FragDepth = other(); })");
  folder.write("plain.frag", R"(#version 450
layout(binding = 0) uniform A { mat4 m; };
layout(binding = 1) buffer B { float values[2]; };
float other() { return m[0].x + values[1]; })");
  EXPECT_THAT(listingOf({"--target-env=vulkan1.0", "rows.frag", "plain.frag"}),
              AllOf(HasSubstr("ColMajor"), HasSubstr("ArrayStride 4"), Not(HasSubstr("RelaxedPrecision"))));
}

TEST_F(Toolbox, StagesMayTakeOneBindingInDifferentWays) {
  const auto fits = [this](const std::string& declaration, const std::string& use) {
    folder.write("a.vert",
                 "#version 450\nlayout(binding = 0) uniform sampler2D a[4];\n"
                 "void main() { gl_Position = texelFetch(a[3], ivec2(0), 0); }");
    folder.write("a.frag",
                 "#version 450\n#extension GL_EXT_samplerless_texture_functions : require\n"
                 "layout(binding = 0) uniform " +
                     declaration +
                     ";\n"
                     "void main() { gl_FragDepth = textureSize(" +
                     use + ", 0).x; }");
    return runProcess({shaderdPath(), "check", "--link", "a.vert", "a.frag"}, folder.path()).status == 0;
  };
  EXPECT_TRUE(fits("sampler2D b[2]", "b[1]"));
  EXPECT_TRUE(fits("texture2D b", "b"));
  EXPECT_FALSE(fits("sampler3D b[4]", "b[1]"));
}

TEST_F(Toolbox, ADamagedOrForeignModuleGetsAClearError) {
  folder.write("cut.spv", outputOf({"compile", "tint.frag", "-o", "-"}).substr(0, 30));
  folder.write("text.spv", "hello");
  EXPECT_THAT(shaderd({"spirv", "cut.spv"}).errors, HasSubstr("truncated"));
  EXPECT_THAT(shaderd({"spirv", "text.spv"}).errors, HasSubstr("magic number"));
}

TEST_F(Toolbox, FilesOfOneStageLinkIntoOneModule) {
  const std::string shared =
      "#version 450\n#include \"my lib/halve.glsl\"\nlayout(binding = 0) uniform Frame { float time; };\n";
  folder.write("main.frag",
               shared + "#define GAIN 2.0\nfloat wave();\nvoid main() { gl_FragDepth = wave() * GAIN; }\n");
  folder.write("wave.glsl", shared + "float wave() { float GAIN = 3.0; return halve(time) * GAIN; }\n");
  EXPECT_EQ(shaderd({"compile", "main.frag", "-o", "out.spv"}).status, 1);
  EXPECT_THAT(listingOf({"wave.glsl", "main.frag"}), HasSubstr("%wave = OpFunction"));

  folder.write("clash.frag", "#version 450\nlayout(binding = 0) uniform Frame { int time; };\nvoid main() {}\n");
  EXPECT_THAT(shaderd({"compile", "main.frag", "clash.frag", "-o", "out.spv"}).errors,
              AllOf(HasSubstr("clash.frag:2:"), HasSubstr("declared differently in 'main.frag'"),
                    HasSubstr("'main()' is also defined")));
  EXPECT_EQ(shaderd({"compile", "main.frag", "loop.comp", "-o", "out.spv"}).status, 2);
}

TEST_F(Toolbox, StagesAreMatchedByLocationForVulkan) {
  folder.write("good.vert", "#version 450\nlayout(location = 0) out vec4 other;\nvoid main() {}");
  folder.write("narrow.vert", "#version 450\nlayout(location = 0) out vec2 tint;\nvoid main() {}");
  folder.write("moved.vert", "#version 450\nlayout(location = 1) out vec4 tint;\nvoid main() {}");
  outputOf({"check", "--link", "tint.frag", "good.vert"});
  EXPECT_THAT(shaderd({"check", "--link", "narrow.vert", "tint.frag"}).output,
              AllOf(HasSubstr("tint.frag:2:30: error: 'tint' is vec4 here, but vec2 in 'narrow.vert'"),
                    HasSubstr("narrow.vert:2:31: note:")));
  EXPECT_THAT(shaderd({"check", "--link", "moved.vert", "tint.frag"}).output,
              HasSubstr("no output of 'moved.vert' matches the input 'tint'"));
}

TEST_F(Toolbox, StagesAndUniformsAreMatchedByNameForOpenGl) {
  folder.write("a.vert", "#version 330\nout float fog;\nout vec2 uv;\nuniform float time;\nvoid main() {}");
  folder.write(
      "a.geom",
      "#version 330\nlayout(points) in;\nlayout(points, max_vertices = 1) out;\nin vec2 uv[];\nvoid main() { uv[0]; }");
  folder.write("a.frag",
               "#version 330\nin vec2 uv;\nin vec3 unread;\nuniform int time;\nvoid main() { gl_FragDepth = uv.x; }");
  outputOf({"check", "--link", "--target-env=opengl", "a.vert", "a.geom"});
  const Json report = Json::parse(shaderd({"check", "--link", "--format=json", "a.vert", "a.frag"}).output);
  ASSERT_EQ(report["diagnostics"].size(), 1U) << report;
  EXPECT_EQ(report["diagnostics"][0]["message"], "'time' is int here, but float in 'a.vert'");
}

TEST_F(Toolbox, StagesAreMatchedBySemanticsInAnySpellingForDirect3d) {
  folder.write("aVS.hlsl", "float4 main(out float3 uv : TexCoord) : SV_Position { uv = 0; return 0; }");
  folder.write("aPS.hlsl", "float4 main(float2 uv : TEXCOORD0) : SV_Target { return uv.x; }");
  outputOf({"check", "--link", "aVS.hlsl", "aPS.hlsl"});
}

TEST_F(Toolbox, TheLinkerAndTheEditorAgreeOnStages) {
  struct Pair {
    std::string version;
    std::string output;
    std::string input;
    bool fits;
  };
  for (const Pair& pair : std::vector<Pair>{
           {"450", "layout(location = 0) out vec4 a;", "layout(location = 0) in vec2 v;", true},
           {"450", "layout(location = 0) out vec4 v;", "layout(location = 1) in vec2 v;", false},
           {"450", "layout(location = 0) out vec2 v;", "layout(location = 0, component = 2) in vec2 v;", false},
           {"450", "layout(location = 0) out ivec2 v;", "layout(location = 0) in vec2 v;", false},
           {"450", "layout(location = 0) out vec2 a[2];", "layout(location = 1) in vec2 v;", true},
           {"450", "layout(location = 0) out vec2 a[2];", "layout(location = 2) in vec2 v;", false},
           {"450", "out B { layout(location = 3) vec4 a; layout(location = 1) vec2 b; };",
            "layout(location = 1) in vec2 v;", true},
           {"450", "layout(location = 0) out B { mat2 a; vec2 b; };", "layout(location = 2) in vec2 v;", true},
           {"450", "layout(location = 1) out vec2 a;", "in B { layout(location = 1) vec2 v; };", true},
           {"450", "layout(location = 0) out vec2 a;", "in B { layout(location = 1) vec2 v; };", false},
           {"450\n#extension GL_EXT_fragment_shader_barycentric : require", "layout(location = 0) out vec2 a;",
            "layout(location = 0) pervertexEXT in vec2 a[];\n#define v a[1]", true},
           {"330", "out vec4 v;", "in vec4 v;", true},
           {"330", "out vec4 v;", "in vec2 v;", false}}) {
    Session session;
    const std::string version = "#version " + pair.version + "\n";
    session.folder.write("a.vert", version + pair.output + "\nvoid main() {}");
    const Buffer buffer = session.open("a.frag", version + pair.input + "\nvoid main() { gl_FragDepth = v.x; }");
    EXPECT_EQ(buffer.diagnostics().empty(), pair.fits) << pair.output << pair.input;
    EXPECT_EQ(runProcess({shaderdPath(), "check", "--link", "a.vert", "a.frag"}, session.folder.path()).status,
              pair.fits ? 0 : 1)
        << pair.output << pair.input;
  }
}

TEST_F(Toolbox, LinksFilesOfAVersionWithoutProfiles) {
  folder.write("first.frag", "#version 100\nlowp float half_();\nvoid main() { gl_FragColor = vec4(half_()); }");
  folder.write("second.frag", "#version 100\nlowp float half_() { return 0.5; }");
  outputOf({"compile", "first.frag", "second.frag", "-o", "out.spv"});
}

TEST_F(Toolbox, OtherToolsSettingsAreDependencies) {
  folder.write("shadertoolsconfig.json", "{}");
  const Json command = {
      {"directory", folder.path().generic_string()}, {"file", "tint.frag"}, {"command", "glslc -DA tint.frag"}};
  folder.write("compile_commands.json", Json::array({command}).dump());
  outputOf({"compile", "tint.frag", "-o", "a.spv", "-MD"});
  EXPECT_THAT(readFile(folder.path() / "a.spv.d"),
              AllOf(HasSubstr("/compile_commands.json"), HasSubstr("/shadertoolsconfig.json")));
}

TEST_F(Toolbox, WritesDependenciesAndCArrays) {
  outputOf({"compile", "loop.comp", "--c-array=loop", "-o", "a b.h", "-MD"});
  const std::string root = folder.path().generic_string();
  EXPECT_EQ(readFile(folder.path() / "a b.h.d"),
            "a\\ b.h: \\\n  " + root + "/loop.comp \\\n  " + root + "/my\\ lib/halve.glsl\n");
  EXPECT_THAT(readFile(folder.path() / "a b.h"), HasSubstr("static const uint32_t loop[] = {\n    0x07230203, "));
  EXPECT_EQ(shaderd({"compile", "loop.comp", "-o", "my lib/halve.glsl"}).status, 2);
}

TEST_F(Toolbox, OtherCompilersSpellingsAndStandardInputGiveTheSameBytes) {
  EXPECT_EQ(outputOf({"compile", "-c", "-fshader-stage=fragment", "--target-env=vulkan", "-", "-o", "-"}, kTintShader),
            outputOf({"compile", "tint.frag", "-o", "-"}));
  folder.write("both.hlsl", kTwoStageShader);
  EXPECT_EQ(outputOf({"compile", "-fspv-target-env=vulkan1.1", "-spirv", "-T", "ps_6_0", "-E", "pixelMain", "both.hlsl",
                      "-Fo", "-"}),
            outputOf({"compile", "--target-env=vulkan1.1", "-Tps_6_0", "-EpixelMain", "both.hlsl", "-o", "-"}));
}

TEST_F(Toolbox, TheInstalledCMakeFunctionRebuildsAfterAChangeToAHeader) {
  if (isUnderNode()) {
    GTEST_SKIP() << "the npm package has nothing for CMake";
  }
#ifdef _WIN32
  GTEST_SKIP() << "Wine has no CMake";
#endif
  const auto run = [this](const std::vector<std::string>& command) {
    const ProcessResult result = runProcess(command, folder.path());
    EXPECT_EQ(result.status, 0) << result.output << result.errors;
    return result.output;
  };
  const std::string prefix = (folder.path() / "prefix").string();
  run({"cmake", "--install", std::filesystem::path(shaderdPath()).parent_path().string(), "--prefix", prefix});
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
project(sample NONE)
find_package(shaderd 0.1 REQUIRED)
shaderd_add_shaders(shaders SOURCES loop.comp tint.frag OUTPUT_DIRECTORY spv OPTIONS -O)
shaderd_add_shaders(headers SOURCES tint.frag C_ARRAYS)
)");
  for (const std::string generator : {"Ninja", "Unix Makefiles"}) {
    run({"cmake", "-B", generator, "-G", generator, "-DCMAKE_PREFIX_PATH=" + prefix});
    run({"cmake", "--build", generator});
    EXPECT_THAT(readFile(folder.path() / generator / "tint.frag.h"), HasSubstr("tint_frag[]"));
    EXPECT_THAT(run({"cmake", "--build", generator}), Not(HasSubstr("Compiling")));

    const auto built = std::filesystem::last_write_time(folder.path() / generator / "spv/loop.comp.spv");
    std::filesystem::last_write_time(folder.path() / "my lib/halve.glsl", built + std::chrono::milliseconds(1));
    EXPECT_THAT(run({"cmake", "--build", generator}),
                AllOf(HasSubstr("shader loop.comp"), Not(HasSubstr("shader tint.frag"))));
  }
}

}  // namespace shaderd::test
