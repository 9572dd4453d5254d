// What a build sees of `shaderd glslc`, `glslang` and `dxc`: files, messages and exit statuses.
#include <filesystem>
#include <string>

#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::StartsWith;

constexpr std::string_view kMagic = "\x03\x02\x23\x07";

class DropIn : public CommandFixture {
 protected:
  DropIn() {
    folder.write("lib/gain.glsl", "const float kGain = 2.0;\n");
    folder.write("sky.frag", R"(#version 450
#include "lib/gain.glsl"
layout(location = 0) in vec4 tint;
layout(location = 1) in vec4 idle;
layout(location = 0) out vec4 colour;
void main() { colour = tint * kGain; }
)");
    folder.write("sky.vert", "#version 450\nvoid main() { gl_Position = vec4(1); }\n");
    folder.write("bad.frag", "#version 450\n\nvoid main() { missing; }\n");
    folder.write("sky.hlsl", "float4 tint;\nfloat4 shade(float4 idle : A) : SV_Target { return tint; }\n");
  }

  bool exists(std::string_view name) const { return std::filesystem::exists(folder.path() / name); }
};

TEST_F(DropIn, GlslcNamesItsOutputsByItsMode) {
  folder.write("sub/blur.glsl", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n");
  outputOf({"glslc", "sky.frag"});
  EXPECT_THAT(contentOf("a.spv"), StartsWith(kMagic));
  outputOf({"glslc", "-c", "sky.frag", "sub/blur.glsl"});
  EXPECT_TRUE(exists("sky.frag.spv") && exists("blur.spv"));
  outputOf({"glslc", "-S", "sub/blur.glsl"});
  EXPECT_THAT(contentOf("blur.spvasm"), HasSubstr("OpEntryPoint GLCompute"));
  EXPECT_THAT(outputOf({"glslc", "-mfmt=c", "sky.vert", "-o", "-"}),
              AllOf(StartsWith("{0x07230203,"), EndsWith("}\n")));
  EXPECT_EQ(shaderd({"glslc", "sky.vert", "sky.frag"}).status, 1);
}

TEST_F(DropIn, GlslcsStageAndLanguageHoldForTheInputsThatFollow) {
  folder.write("a.txt", "#version 450\nvoid main() {}\n");
  const std::string both = outputOf({"glslc", "-S", "-o-", "sky.vert", "-fshader-stage=fragment", "a.txt"});
  ASSERT_THAT(both, HasSubstr("OpEntryPoint Vertex"));
  EXPECT_THAT(both.substr(both.find("OpEntryPoint Vertex")), HasSubstr("OpEntryPoint Fragment"));
  EXPECT_EQ(shaderd({"glslc", "a.txt", "-fshader-stage=fragment"}).status, 1);
}

TEST_F(DropIn, DependencyFilesSpellPathsAsTheCommandDoes) {
  EXPECT_EQ(outputOf({"glslc", "-M", "sky.frag"}), "sky.frag.spv: sky.frag lib/gain.glsl\n");
  outputOf({"glslc", "-MD", "sky.frag", "-o", "out.spv"});
  EXPECT_EQ(contentOf("out.spv.d"), "out.spv: sky.frag lib/gain.glsl\n");
  outputOf({"glslang", "-V", "--depfile", "all.d", "sky.frag"});
  EXPECT_EQ(contentOf("all.d"), "frag.spv: sky.frag lib/gain.glsl\n");
}

TEST_F(DropIn, OnlyGlslcLooksNoFurtherThanTheIncluder) {
  folder.write("a.frag", "#version 450\n#include \"deep/outer.h\"\n");
  folder.write("deep/outer.h", "#include \"x.h\"\n");
  folder.write("x.h", "int besideRoot;\n");
  folder.write("other/x.h", "int onPath;\n");
  EXPECT_THAT(outputOf({"glslc", "-E", "-I", "other", "a.frag"}), HasSubstr("onPath"));
  EXPECT_THAT(outputOf({"glslang", "-E", "-Iother", "a.frag"}), HasSubstr("besideRoot"));
}

TEST_F(DropIn, AMacroWithoutAValueIsOneOnlyForDxc) {
  folder.write("a.frag", "#version 450\n[X]\n");
  folder.write("a.hlsl", "[X]\n");
  EXPECT_THAT(outputOf({"glslc", "-E", "-DX", "a.frag"}), HasSubstr("[]"));
  EXPECT_THAT(outputOf({"glslang", "-E", "-DX", "a.frag"}), HasSubstr("[]"));
  outputOf({"dxc", "-DX", "a.hlsl", "-P", "a.out"});
  EXPECT_EQ(contentOf("a.out"), "[1]\n");
}

TEST_F(DropIn, MessagesAndStatusesAreEachCompilersOwn) {
  const ProcessResult glslc = shaderd({"glslc", "bad.frag"});
  EXPECT_EQ(glslc.status, 1);
  EXPECT_THAT(glslc.errors, AllOf(StartsWith("bad.frag:3: error: "), EndsWith("1 error generated.\n")));

  const ProcessResult glslang = shaderd({"glslang", "-V", "bad.frag"});
  EXPECT_EQ(glslang.status, 2);
  EXPECT_THAT(glslang.errors, StartsWith("bad.frag\nERROR: bad.frag:3: "));
  EXPECT_THAT(shaderd({"glslang", "bad.frag"}).output, StartsWith("bad.frag\nERROR: 0:3: "));
  folder.write("empty.frag", "#version 450\n");
  EXPECT_EQ(shaderd({"glslang", "empty.frag"}).status, 0);
  EXPECT_EQ(shaderd({"glslang", "-V", "empty.frag"}).status, 3);

  folder.write("bad.hlsl", "void main() { missing; }\n");
  const ProcessResult dxc = shaderd({"dxc", "-spirv", "-T", "ps_6_0", "bad.hlsl", "-Fo", "bad.spv"});
  EXPECT_EQ(dxc.status, 5);
  EXPECT_THAT(dxc.errors, StartsWith("bad.hlsl:1:15: error: "));
  EXPECT_FALSE(exists("a.spv") || exists("frag.spv") || exists("bad.spv"));
}

TEST_F(DropIn, AMissingExtensionIsReportedInTheWordsThatBuildsSearchFor) {
  folder.write("a.comp", "#version 450\n#extension GL_EXT_future : require\nvoid main() {}\n");
  EXPECT_THAT(shaderd({"glslc", "a.comp"}).errors, HasSubstr("extension not supported: GL_EXT_future"));
}

TEST_F(DropIn, OnlyTheOriginalsWarningsAreShownOrFail) {
  folder.write("unset.frag", "#version 450\nvoid main() { float x; gl_FragDepth = x; }\n");
  EXPECT_THAT(shaderd({"check", "unset.frag"}).output, HasSubstr("warning"));
  const ProcessResult quiet = shaderd({"glslc", "-Werror", "unset.frag"});
  EXPECT_EQ(quiet.status, 0);
  EXPECT_EQ(quiet.errors, "");

  folder.write("cut.hlsl", "float2 main(float4 a : A) : SV_Target { return a; }\n");
  const auto dxc = [this](std::vector<std::string> words) {
    words.insert(words.begin(), {"dxc", "-spirv", "-Tps_6_0", "cut.hlsl", "-Fo", "cut.spv"});
    return shaderd(std::move(words));
  };
  EXPECT_THAT(dxc({}).errors, HasSubstr("warning: "));
  EXPECT_NE(dxc({"-WX"}).status, 0);
  EXPECT_NE(dxc({"-Werror=conversion"}).status, 0);
  EXPECT_EQ(dxc({"-WX", "-Wno-conversion"}).status, 0);
}

TEST_F(DropIn, NoSettingIsRead) {
  folder.write("shaderd.json", R"({"defines": {"colour": "0"}})");
  outputOf({"glslc", "sky.frag"});
}

TEST_F(DropIn, WhatIsUnknownOrRefusedFailsWithItsName) {
  for (const std::vector<std::string>& words : {std::vector<std::string>{"glslc", "sky.frag", "-ffuture"},
                                                {"glslc", "sky.frag", "-fauto-combined-image-sampler"},
                                                {"glslang", "-V", "sky.frag", "--shift-ubo-binding"},
                                                {"dxc", "-spirv", "-Tps_6_0", "sky.hlsl", "-Oconfig=--loop-unroll"}}) {
    const ProcessResult result = shaderd(words);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr(words.back()));
  }
}

TEST_F(DropIn, NoInputIsOverwritten) {
  const std::string header = contentOf("lib/gain.glsl");
  EXPECT_EQ(shaderd({"glslc", "sky.frag", "-o", "lib/gain.glsl"}).status, 1);
  EXPECT_EQ(contentOf("lib/gain.glsl"), header);
}

TEST_F(DropIn, GlslangWritesAModuleForEachStageOfItsInputs) {
  folder.write("main.comp", "#version 450\nvoid work();\nvoid main() { work(); }\n");
  folder.write("work.comp", "#version 450\nvoid work() { barrier(); }\n");
  outputOf({"glslang", "-V", "sky.vert", "main.comp", "work.comp"});
  EXPECT_THAT(contentOf("vert.spv"), StartsWith(kMagic));
  EXPECT_THAT(outputOf({"spirv", "comp.spv"}), HasSubstr("OpControlBarrier"));
  outputOf({"glslang", "-V", "--vn", "sky", "sky.vert", "-o", "sky.h"});
  EXPECT_THAT(contentOf("sky.h"), HasSubstr("const uint32_t sky[] = {\n\t0x07230203,"));
  EXPECT_EQ(shaderd({"glslang", "-V", "--validate-io", "sky.vert", "sky.frag"}).status, 3);
}

TEST_F(DropIn, GlslangListsInItsOwnLayout) {
  folder.write("a.frag",
               "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() { if (uv.x > 0.) uv = abs(uv); }\n");
  EXPECT_THAT(
      outputOf({"glslang", "-H", "a.frag"}),
      AllOf(StartsWith("// Module Version 10000\n"), HasSubstr("\n" + std::string(30, ' ') + "Capability Shader\n"),
            ContainsRegex(R"(\(uv\): +..?\(ptr\) Variable Output)"),
            ContainsRegex(R"(\(fvec2\)   ExtInst ..?\(GLSL.std.450\) 4\(FAbs\))")));
}

TEST_F(DropIn, GlslangsShiftsTakeAStageAndPairsForSets) {
  folder.write("a.frag", R"(#version 450
layout(set = 0, binding = 1) uniform texture2D a;
layout(set = 1, binding = 1) uniform texture2D b;
layout(set = 2, binding = 1) uniform texture2D c;
void main() {}
)");
  EXPECT_THAT(
      outputOf({"glslang", "-V", "--spirv-dis", "--STB", "frag", "10", "0", "20", "1", "--stb", "vert", "7", "a.frag"}),
      AllOf(HasSubstr("%a Binding 11"), HasSubstr("%b Binding 21"), HasSubstr("%c Binding 1\n")));
}

TEST_F(DropIn, DxcRefusesToPassSpirvOffAsDxil) {
  const ProcessResult result = shaderd({"dxc", "-T", "ps_6_0", "-E", "shade", "sky.hlsl", "-Fo", "sky.cso"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, HasSubstr("DXIL"));
  EXPECT_FALSE(exists("sky.cso"));
}

TEST_F(DropIn, DxcTakesSlashesAndResponseFiles) {
  folder.write("options.rsp", "/T ps_6_0\n/Eshade\r\n-spirv /Fh \"my sky.h\"\n");
  outputOf({"dxc", "@options.rsp", (folder.path() / "sky.hlsl").string(), "", "/Fo", "sky.spv"});
  EXPECT_THAT(contentOf("sky.spv"), StartsWith(kMagic));
  EXPECT_THAT(contentOf("my sky.h"), StartsWith("const unsigned char g_shade[] = {\n  0x03, 0x02, 0x23, 0x07,"));
  folder.write("loop.rsp", "@loop.rsp @loop.rsp");
  EXPECT_THAT(shaderd({"dxc", "@loop.rsp"}).errors, HasSubstr("response files"));
}

TEST_F(DropIn, OptimizingDropsTheInputsThatNothingReads) {
  EXPECT_THAT(outputOf({"dxc", "-spirv", "-Tps_6_0", "-Eshade", "sky.hlsl"}), Not(HasSubstr(" Input")));
  EXPECT_THAT(outputOf({"dxc", "-spirv", "-Tps_6_0", "-Eshade", "-fspv-preserve-interface", "sky.hlsl"}),
              HasSubstr(" Input"));
  EXPECT_THAT(outputOf({"glslc", "-O", "-S", "-o-", "sky.frag"}), Not(HasSubstr("Location 1")));
}

TEST_F(DropIn, AnExtensionThatIsNotListedIsAnError) {
  folder.write("a.hlsl", "uint main(uint view : SV_ViewID) : SV_Target { return view; }\n");
  EXPECT_THAT(shaderd({"dxc", "-spirv", "-Tps_6_1", "-fspv-extension=SPV_EXT_mesh_shader", "a.hlsl"}).errors,
              HasSubstr("needs SPV_KHR_multiview"));
}

TEST_F(DropIn, AUniversalLibraryExportsItsFunctions) {
  folder.write("a.hlsl", "float twice(float x) { return 2 * x; }\nexport float grow(float x) { return twice(x); }\n");
  const std::string listing = outputOf({"dxc", "-spirv", "-Tlib_6_3", "-fspv-target-env=universal1.5", "a.hlsl"});
  EXPECT_THAT(listing, AllOf(HasSubstr("LinkageAttributes \"grow\" Export"), Not(HasSubstr("\"twice\" Export"))));
}

// The validator does not yet take the type that this instruction names, so no shader file can test it.
TEST_F(DropIn, ANodeAsksWhetherAnOutputIsValidByItsPayloadType) {
  folder.write("a.hlsl", R"(RWBuffer<uint> results;
[Shader("node")] [NodeLaunch("thread")]
void probe([UnboundedSparseNodes] EmptyNodeOutputArray outputs) { results[0] = outputs[2].IsValid(); }
)");
  EXPECT_THAT(
      outputOf({"dxc", "-spirv", "-Tlib_6_8", "-fspv-target-env=vulkan1.3", "a.hlsl"}),
      AllOf(HasSubstr("PayloadNodeSparseArrayAMDX"), ContainsRegex("OpIsNodePayloadValidAMDX %bool %\\w+ %uint_2")));
}

TEST_F(DropIn, TheLegacyOrderKeepsAMatrixsRowsTogether) {
  folder.write("a.hlsl", "ByteAddressBuffer raw;\nfloat main() : SV_Target { return raw.Load<float3x2>(0)[0][1]; }\n");
  EXPECT_THAT(outputOf({"dxc", "-spirv", "-Tps_6_2", "a.hlsl"}), HasSubstr("%int_0 %uint_3"));
  EXPECT_THAT(outputOf({"dxc", "-spirv", "-Tps_6_2", "-fspv-use-legacy-buffer-matrix-order", "a.hlsl"}),
              HasSubstr("%int_0 %uint_1"));
}

TEST_F(DropIn, LimitsAreEachCompilersOwnUnlessSet) {
  folder.write("a.frag", "#version 450\nlayout(location = 0) out int n;\nvoid main() { n = gl_MaxVertexAttribs; }\n");
  folder.write("small.conf", "MaxVertexAttribs 12\n");
  EXPECT_THAT(outputOf({"glslc", "-S", "-o-", "a.frag"}), HasSubstr("OpConstant %int 16"));
  EXPECT_THAT(outputOf({"glslang", "-V", "--spirv-dis", "a.frag"}), HasSubstr("OpConstant %int 64"));
  EXPECT_THAT(outputOf({"glslang", "-V", "--spirv-dis", "small.conf", "a.frag"}), HasSubstr("OpConstant %int 12"));
  EXPECT_THAT(outputOf({"glslc", "-flimit=MaxLights 3", "--show-limits"}), HasSubstr("MaxLights 3\n"));
}

TEST_F(DropIn, AnOptionOfACompilationDatabaseIsNotDroppedInSilence) {
  folder.write("compile_commands.json", R"([{"directory": ".", "file": "sky.hlsl",
      "command": "dxc -spirv -T ps_6_0 -E shade -fspv-use-descriptor-heap -Fd sky.pdb sky.hlsl"}])");
  EXPECT_THAT(outputOf({"check", "sky.hlsl"}), AllOf(HasSubstr("-fspv-use-descriptor-heap"), Not(HasSubstr("-Fd"))));
}

#ifndef _WIN32
TEST_F(DropIn, CMakesFindVulkanTakesTheLinks) {
  if (isUnderNode()) {
    GTEST_SKIP() << "the npm package has nothing for CMake";
  }
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
project(sky NONE)
find_package(Vulkan QUIET)
add_custom_command(OUTPUT frag.spv DEPFILE frag.d
                   COMMAND ${Vulkan_GLSLC_EXECUTABLE} -MD -MF frag.d ${CMAKE_SOURCE_DIR}/sky.frag -o frag.spv)
add_custom_command(OUTPUT vert.spv COMMAND ${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE} -V ${CMAKE_SOURCE_DIR}/sky.vert)
add_custom_target(shaders ALL DEPENDS frag.spv vert.spv)
)");
  const std::string links = (std::filesystem::path(shaderdPath()).parent_path() / "libexec/shaderd").string();
  const auto cmake = [this](std::vector<std::string> words) {
    words.insert(words.begin(), SHADERD_CMAKE);
    const ProcessResult result = runProcess(words, folder.path());
    EXPECT_EQ(result.status, 0) << result.output << result.errors;
  };
  cmake({"-B", "build", "-G", SHADERD_CMAKE_GENERATOR, "-DCMAKE_PROGRAM_PATH=" + links});
  EXPECT_THAT(contentOf("build/CMakeCache.txt"), HasSubstr(links + "/glslc"));
  cmake({"--build", "build"});
  EXPECT_THAT(contentOf("build/vert.spv"), StartsWith(kMagic));

  const auto header = folder.write("lib/gain.glsl", "const float kGain = 3.0;\n");
  std::filesystem::last_write_time(header, std::filesystem::last_write_time(header) + std::chrono::seconds(5));
  cmake({"--build", "build"});
  EXPECT_THAT(outputOf({"spirv", "build/frag.spv"}), HasSubstr("OpConstant %float 3"));
}
#endif

}  // namespace
}  // namespace shaderd::test
