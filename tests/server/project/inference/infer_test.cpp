// What is made of a file's name and text.
#include "server/project/inference/infer.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace shaderd::server {
namespace {

Markers markersOf(std::string text) {
  return MarkerTracker(SourceText(std::move(text))).markers();
}

Inference inferFor(const std::string& name, const std::string& text) {
  return infer({}, {.path = "/game/" + name, .own = markersOf(text)});
}

Stage stageOf(const std::string& name, const std::string& text = "void main() {}") {
  return inferFor(name, text).options.stage;
}
Language languageOf(const std::string& name, const std::string& text) {
  return inferFor(name, text).options.language;
}
std::string_view targetOf(const std::string& text) {
  return inferFor("a.frag", text).target->name;
}

}  // namespace

TEST(Inference, TheNameGivesTheStage) {
  for (const char* name :
       {"a.vert", "a.vs", "a.vsh", "a.vert.glsl", "a.vert.hlsl", "FooVS.hlsl", "sky_vs.hlsl", "skyVertex.glsl"}) {
    EXPECT_EQ(stageOf(name), Stage::Vertex) << name;
  }
  for (const char* name : {"caps.glsl", "draw_mesh.glsl", "ResolveMS.hlsl"}) {
    EXPECT_EQ(stageOf(name), Stage::Any) << name;
  }
}

TEST(Inference, TheTextOverrulesAVagueNameButNotACompilersExtension) {
  const std::string compute = "layout(local_size_x = 1) in;\nvoid main() {}";
  EXPECT_EQ(stageOf("a.fs", compute), Stage::Compute);
  EXPECT_EQ(stageOf("a.frag", compute), Stage::Fragment);
  EXPECT_EQ(stageOf("a.frag", "#pragma shader_stage(compute)\n" + compute), Stage::Compute);
}

TEST(Inference, CommentsAreNoMarkers) {
  EXPECT_EQ(stageOf("a.glsl", "/* gl_FragCoord\n discard */ // gl_FragColor\nvoid main() { gl_Position; }"),
            Stage::Vertex);
}

TEST(Inference, AStrayWordDoesNotChangeTheLanguage) {
  EXPECT_EQ(languageOf("a.glsl", "float3 a;"), Language::Glsl);
  EXPECT_EQ(languageOf("a.frag", "#version 450\nfloat3 a;"), Language::Glsl);
  EXPECT_EQ(languageOf("a.glsl", "cbuffer A { float3 a; };"), Language::Hlsl);
  EXPECT_EQ(languageOf("a.h", "float3 a;"), Language::Hlsl);
}

TEST(Inference, TheTargetIsTheOneThatTheTextFits) {
  EXPECT_EQ(targetOf("#version 450\nlayout(location = 0) out vec4 a;"), "vulkan1.0");
  EXPECT_EQ(targetOf("#version 450\nout vec4 a;"), "opengl");
  EXPECT_EQ(targetOf("#version 330\nlayout(location = 0) out vec4 a;"), "opengl");
  EXPECT_EQ(targetOf("#version 310 es\nlayout(set = 0, binding = 0) uniform sampler a;"), "vulkan1.0");
  EXPECT_EQ(targetOf("#version 460\n#extension GL_EXT_ray_query : require"), "vulkan1.3");
}

TEST(Markers, AfterAnyEditsEqualThoseOfAFreshScan) {
  constexpr std::array kPieces = {"\n",
                                  "\n",
                                  "\r",
                                  "\r\n",
                                  "/*",
                                  "*/",
                                  "//",
                                  " main(",
                                  " discard ",
                                  "\n#include \"a\"\n",
                                  "\n#version 450\n",
                                  "\n#ifdef VERTEX\n",
                                  ""};
  std::mt19937 random(1);
  SourceText text;
  MarkerTracker tracker(text);
  for (int step = 0; step < 5000; ++step) {
    const Markers before = tracker.markers();
    const std::uint32_t begin = random() % (text.size() + 1);
    const std::uint32_t end = std::min<std::uint32_t>(text.size(), begin + (random() % 4 == 0 ? random() % 45 : 0));
    const bool isChanged = tracker.noteEdit(text, text.replace(begin, end, kPieces[random() % kPieces.size()]));
    ASSERT_EQ(tracker.markers(), markersOf(std::string(text.all()))) << "step " << step;
    ASSERT_TRUE(isChanged || tracker.markers() == before);
  }
}

}  // namespace shaderd::server
