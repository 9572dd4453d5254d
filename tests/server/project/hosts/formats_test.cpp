#include <gmock/gmock.h>

#include <set>
#include <string>

#include "tests/server/project/hosts/hosted_text.h"

namespace shaderd::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Sections, GiveEachStageTheSharedTextAndItsOwn) {
  const HostedText file("sections", "top\n#shader  vertex // first\nv\n//@ both\nb\r\n#shader fragment\nf", "/a",
                        R"({"sections": {"#shader vertex": "vert", "#shader fragment": "frag", "//@both": "all"}})");
  EXPECT_THAT(file.shaderNames(), ElementsAre("vertex", "fragment"));
  EXPECT_EQ(file.wordsOf("vertex"), "top|v|b");
  EXPECT_EQ(file.wordsOf("fragment"), "top|b|f");
}

TEST(Sections, LeaveAFileWithoutMarkersWhole) {
  const HostedText file("sections", "#shader vertexes\n", "/a", R"({"sections": {"#shader vertex": "vert"}})");
  ASSERT_THAT(file.shaderNames(), ElementsAre(""));
  EXPECT_EQ(file.reading.shaders[0].excerpt, "");
}

TEST(Libretro, HasBothStagesAndOptionalIncludes) {
  const HostedText file("libretro", "#pragma include_optional \"a.cfg\"\n#pragma parameter GAIN \"Gain\" 1 0 2\n");
  EXPECT_THAT(file.shaderNames(), ElementsAre("vertex", "fragment"));
  EXPECT_THAT(file.wordsOf("fragment"), HasSubstr("#include \"?a.cfg\""));
  EXPECT_EQ(file.reading.symbols.at(0).name, "GAIN");
}

TEST(Isf, DeclaresEachNameWhereTheJsonSpellsIt) {
  const HostedText file("isf", R"(/*{"INPUTS": [{"TYPE": "color", "NAME":"tint"}], "PASSES": [{"TARGET": "last"},
{"TARGET": "last"}], "IMPORTED": {
"noise": {"PATH": "n.png"}}}*/ code)");
  EXPECT_EQ(file.wordsOf("file"), "_C tint; _S last;|_S|noise; code");
  EXPECT_EQ(renderExcerpt(file.text, file.reading.excerpts[0]).find("tint"), file.text.find("tint"));
}

TEST(Isf, ReportsMistakesInTheJson) {
  const HostedText file("isf", R"(/*{"INPUTS": [{"TYPE": "colour", "NAME": "tint"}]}*/)");
  ASSERT_EQ(file.reading.diagnostics.size(), 1);
  EXPECT_EQ(file.reading.diagnostics[0].range.begin, file.text.find("\"colour"));
}

TEST(Mpv, GivesAPassWhatItBindsAndEveryParameter) {
  const HostedText file("mpv",
                        "//!HOOK LUMA\n//!BIND HOOKED\n//!BIND LUT\none\n//!HOOK MAIN\n//!COMPUTE 32 32 8 4\ntwo\n"
                        "//!TEXTURE LUT\n//!SIZE 2 2 2\n00ff\n//!PARAM taps\n//!TYPE DEFINE\n3\n");
  ASSERT_THAT(file.shaderNames(), ElementsAre("pass 1", "pass 2"));
  EXPECT_EQ(file.wordsOf("pass 2"), "two");
  EXPECT_THAT(file.reading.shaders[0].preamble, HasSubstr("#define LUMA_texOff("));
  EXPECT_THAT(file.reading.shaders[0].preamble, HasSubstr("uniform sampler3D LUT;"));
  EXPECT_THAT(file.reading.shaders[1].preamble,
              HasSubstr("#define taps 3\nlayout(local_size_x = 8, local_size_y = 4)"));
  EXPECT_THAT(file.reading.shaders[1].preamble, Not(HasSubstr("HOOKED")));
  EXPECT_THAT(file.reading.diagnostics, IsEmpty());
}

TEST(Sokol, IncludesBlocksAndChecksNames) {
  const HostedText file("sokol",
                        "@block b\nshared\n@end\n/*\n@end\n*/\n#pragma sokol @vs v\n@glsl_options flip_vert_y\n"
                        "@include_block b\nmine\n@end\n@program p v missing\n");
  EXPECT_THAT(file.shaderNames(), ElementsAre("v"));
  EXPECT_EQ(file.wordsOf("v"), "#include<@b>|mine");
  ASSERT_EQ(file.reading.diagnostics.size(), 1);
  EXPECT_EQ(file.reading.diagnostics[0].range.begin, file.text.find("missing"));
}

TEST(Glslify, TurnsARequireIntoAnIncludeAtThePathsPlace) {
  const HostedText file("glslify", "#pragma glslify: noise = require('a/b', map = field)\n");
  EXPECT_EQ(file.wordsOf("file"), "#include \"a/b\"");
  EXPECT_THAT(file.reading.shaders[0].defines, testing::Contains(Define{"map", "field"}));
}

TEST(Glslify, GivesEachModuleNamesOfItsOwn) {
  constexpr std::size_t kModules = 5000;
  std::set<std::string> names;
  for (std::size_t number = 0; number < kModules; ++number) {
    const HostedText file("glslify", "float f() { return 1.0; }\n#pragma glslify: export(f)\n",
                          "/m" + std::to_string(number) + ".glsl");
    names.insert(file.reading.header->exportedName);
  }
  EXPECT_EQ(names.size(), kModules);
}

TEST(Iris, FindsOptionsButNoGuard) {
  const HostedText file("iris",
                        "#ifndef GUARD\n#define GUARD\n#define STEPS 8 // Steps [4 8 16]\n//#define FOG\n#define PI 3\n"
                        "#ifdef FOG\n#define DERIVED\n#endif\n#endif\n");
  const auto& options = file.reading.header->options.options;
  ASSERT_EQ(options.size(), 2);
  EXPECT_THAT(options[0].values, ElementsAre("8", "4", "16"));
  EXPECT_THAT(options[1].values, ElementsAre(std::nullopt, ""));
}

TEST(ThreeJs, MakesTheCounterOfAnUnrolledLoopConstant) {
  const HostedText file("three.js",
                        "#pragma unroll_loop_start\nfor (int i = 0; i < N; i++) { f(i); }\n#pragma unroll_loop_end");
  EXPECT_EQ(file.wordsOf("file"), "{const|int i = 0; i < N; { f(i); }|}");
}

}  // namespace
}  // namespace shaderd::server
