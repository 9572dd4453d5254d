// Unity, Godot and ReShade, on the projects under tests/hosts.
#include <filesystem>

#include "tests/end_to_end/client.h"
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

class GameEngines : public testing::Test, protected Session {
 protected:
  Buffer openIn(const std::string& project, std::string_view name) {
    std::filesystem::copy(std::filesystem::path(SHADERD_TESTS_DIR) / "hosts" / project, folder.path(),
                          std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
    return open(name);
  }

  static std::string listingOf(const Buffer& buffer, const Json& params = Json::object()) {
    return buffer.ask("shaderd/spirv", params)["text"].get<std::string>();
  }

  /// How many places a rename edits in the buffer.
  static std::size_t renamedCount(const Buffer& buffer, std::string_view marked) {
    const Json edit =
        buffer.ask("textDocument/rename", {{"position", buffer.positionOf(marked)}, {"newName", "other"}});
    return (edit.contains("changes") ? edit["changes"][buffer.uri()] : edit["documentChanges"][0]["edits"]).size();
  }
};

TEST_F(GameEngines, UnityGivesAProgramItsIncludesKeywordsAndSharedCode) {
  Buffer buffer = openIn("unity", "Assets/Glow.shader");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  EXPECT_THAT(listingOf(buffer), HasSubstr("OpEntryPoint Fragment %paint"));
  buffer.replace("+ IS_PIXEL", "+ missing");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(40, "'missing'")));
}

TEST_F(GameEngines, UnityRenamesAcrossPropertiesPragmasAndCode) {
  const Buffer buffer = openIn("unity", "Assets/Glow.shader");
  EXPECT_THAT(buffer.hoverAt("[HDR] _T$0int"), HasSubstr("4 _Tint"));
  EXPECT_EQ(renamedCount(buffer, "[HDR] _T$0int"), 4);
  EXPECT_EQ(renamedCount(buffer, "float4 pl$0ace("), 3);
}

TEST_F(GameEngines, UnityHasSurfaceShadersAndKernels) {
  const Buffer surface = openIn("unity", "Assets/Clay.shader");
  EXPECT_THAT(surface.errors(), IsEmpty());
  EXPECT_THAT(listingOf(surface), testing::AllOf(HasSubstr("OpEntryPoint Fragment"), HasSubstr("%clay = OpFunction")));
  EXPECT_EQ(renamedCount(surface, "void c$0lay"), 2);
  const Buffer kernels = open("Assets/Fill.compute");
  EXPECT_THAT(kernels.errors(), IsEmpty());
  EXPECT_THAT(listingOf(kernels), HasSubstr("%Fill LocalSize 8 1 1"));
  EXPECT_EQ(renamedCount(kernels, "void F$0ill"), 2);
}

TEST_F(GameEngines, UnityReportsAPragmaThatNamesNoFunction) {
  Buffer buffer = openIn("unity", "Assets/Clay.shader");
  buffer.replace("void clay", "void loam");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(4, "'clay'")));
}

TEST_F(GameEngines, AHeaderIsCheckedInThePassThatIncludesIt) {
  folder.write("a.shader", R"(Shader "A" { SubShader {
Pass { HLSLPROGRAM float unrelated; ENDHLSL }
Pass { HLSLPROGRAM
float gain;
#include "late.hlsl"
ENDHLSL } } })");
  const Buffer header = open("late.hlsl", "float doubled() { return 2 * gain; }");
  EXPECT_THAT(header.errors(), IsEmpty());
  EXPECT_THAT(header.hoverAt("2 * g$0ain"), HasSubstr("float gain"));
}

class GameEngineCommands : public CommandFixture {};

TEST_F(GameEngineCommands, UnitysMissingHeadersAreNoErrorInAnyVariant) {
  folder.write("a.shader", R"(Shader "A" { SubShader { Pass { CGPROGRAM
#pragma fragment paint
#pragma shader_feature PULSE
float4 paint() : SV_Target {
#ifdef PULSE
  return _Time;
#endif
  return 0;
}
ENDCG } } })");
  EXPECT_EQ(shaderd({"check", "a.shader"}).status, 0);
}

TEST_F(GameEngines, GodotGivesEachProcessorItsOwnBuiltIns) {
  Buffer buffer = openIn("godot", "water/lake.gdshader");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  EXPECT_THAT(buffer.hoverAt("VER$0TEX.y"), AllOf(HasSubstr("vec3"), HasSubstr("model space")));
  EXPECT_THAT(listingOf(buffer, {{"entryPoint", "fragment"}}), HasSubstr("OpEntryPoint Fragment"));
  buffer.replace("VERTEX.y +=", "ALBEDO.y +=");
  buffer.replace("cull_disabled", "light_only");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(2, "'light_only'"), errorOn(13, "'ALBEDO'")));
}

TEST_F(GameEngines, GodotHasParticlesAndVersionsOfComputeShaders) {
  EXPECT_THAT(openIn("godot", "sparks.gdshader").errors(), IsEmpty());
  const Buffer buffer = open("sum.glsl");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  buffer.ask("shaderd/select", {{"variant", "paired compute"}});
  EXPECT_THAT(listingOf(buffer), HasSubstr("%uint_2"));
}

TEST_F(GameEngines, ReShadesPassesNameTheEntryPoints) {
  Buffer buffer = openIn("reshade", "Fade.fx");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  EXPECT_THAT(listingOf(buffer, {{"entryPoint", "Shrink"}}), HasSubstr("LocalSize 8 8 1"));
  EXPECT_EQ(renamedCount(buffer, "float3 D$0im"), 2);
  buffer.replace("RGBA16F", "RGBA7");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(5, "'Format'")));
}

TEST_F(GameEngines, AnotherFrameworksEffectIsPlainHlsl) {
  const Buffer buffer = open("old.fx", R"(Texture2D map;
float4 paint() : SV_Target { return map.Load(0); }
technique Old { pass { PixelShader = compile ps_4_0 paint(); } }
)");
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

}  // namespace shaderd::test
