// Shaders that open with no set-up, and the settings that overrule the guesses.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

class Projects : public testing::Test, protected Session {
 protected:
  /// "glsl frag opengl", for a file that must have no errors.
  static std::string contextOf(const Buffer& buffer) {
    EXPECT_THAT(buffer.errors(), IsEmpty());
    const Json status = buffer.ask("shaderd/status");
    return status.value("language", "") + " " + status.value("stage", "library") + " " + status.value("target", "");
  }

  static bool hasPreview(const Buffer& buffer) { return buffer.ask("shaderd/spirv")["stale"] == false; }
};

TEST_F(Projects, ALibraryGetsItsTypeErrorAndNothingElse) {
  EXPECT_THAT(open("colour.glsl", "float luma(vec3 c) { return c * 0.33; }").errors(), ElementsAre(errorOn(1, "vec3")));
}

TEST_F(Projects, LooseUniformsMeanOpenGlAndStillHaveAPreview) {
  const Buffer buffer =
      open("a.fs", "#version 330 core\nuniform vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }");
  EXPECT_EQ(contextOf(buffer), "glsl frag opengl");
  EXPECT_TRUE(hasPreview(buffer));
}

TEST_F(Projects, TheTargetFollowsWhatIsTyped) {
  Buffer buffer = open("a.glsl", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID); }");
  EXPECT_EQ(contextOf(buffer), "glsl vert opengl");
  buffer.replace("gl_VertexID", "gl_InstanceIndex * scale");
  buffer.replace("void", "layout(push_constant) uniform Push { float scale; };\nvoid");
  EXPECT_EQ(contextOf(buffer), "glsl vert vulkan1.0");
}

TEST_F(Projects, HlslIsRecognisedInAFileNamedLikeGlsl) {
  EXPECT_EQ(contextOf(open("x.frag", "float4 main() : SV_Target { return 1; }")), "hlsl frag d3d");
}

TEST_F(Projects, AnHlslEntryPointShowsItsStageWhateverTheName) {
  EXPECT_EQ(contextOf(open("BlurPS.hlsl", "[numthreads(8, 8, 1)] void blur(uint3 id : SV_DispatchThreadID) {}")),
            "hlsl comp d3d");
}

TEST_F(Projects, OlderHlslIsRecognisedByItsErrors) {
  EXPECT_THAT(open("a.hlsl", "float2 f(float2 v) { return v > 0 ? v : -v; }").errors(), IsEmpty());
}

TEST_F(Projects, StagesUnderIfdefAreVariantsAndTheOtherHalfIsInactive) {
  const Buffer buffer = open("both.glsl", R"(#version 330
#ifdef VERTEX
void main() { gl_Position = vec4(0); }
#endif
#ifdef FRAGMENT
void main() { discard; }
#endif
)");
  EXPECT_EQ(contextOf(buffer), "glsl vert opengl");
  EXPECT_EQ(buffer.ask("shaderd/status")["inactiveRegions"][0]["start"]["line"], 5);
  buffer.ask("shaderd/select", {{"variant", "frag"}});
  EXPECT_EQ(contextOf(buffer), "glsl frag opengl");
  EXPECT_EQ(buffer.ask("shaderd/status")["inactiveRegions"][0]["start"]["line"], 2);
}

TEST_F(Projects, APreambleIsPerStageAndShiftsNoPosition) {
  folder.write("shaderd.json",
               R"({"preamble": {"vert": "uniform mat4 viewMatrix;", "frag": "uniform highp float iTime;"}})");
  EXPECT_THAT(open("a.vert", "#version 300 es\nvoid main() {\n  gl_Position = viewMatrix[0] * iTime;\n}").errors(),
              ElementsAre(errorOn(3, "'iTime'")));
}

TEST_F(Projects, AMistakeInTheSettingsIsMarkedAndTheRestApplies) {
  folder.write("shaderd.json", "{\n  \"stage\": \"fragment\",\n  \"defines\": {\"COUNT\": 2}, // Fine.\n}");
  const Buffer buffer = open("a.glsl", "int a = COUNT;");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  const Json published = client.await("textDocument/publishDiagnostics");
  EXPECT_EQ(published["uri"], uriOf("shaderd.json"));
  EXPECT_EQ(published["diagnostics"][0]["range"]["start"]["line"], 1);

  save("shaderd.json", "{}");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(1, "'COUNT'")));
  EXPECT_THAT(client.await("textDocument/publishDiagnostics")["diagnostics"], IsEmpty());
}

TEST_F(Projects, ACodeCanBeLoweredOrSwitchedOff) {
  const Buffer buffer = open("a.glsl", "int a = b;");
  const std::string code = buffer.diagnostics()[0]["code"];
  save("shaderd.json", Json{{"diagnostics", {{code, "warning"}}}}.dump());
  EXPECT_EQ(buffer.diagnostics()[0]["severity"], 2);
  save("shaderd.json", Json{{"diagnostics", {{code, "off"}}}}.dump());
  EXPECT_THAT(buffer.diagnostics(), IsEmpty());
  EXPECT_FALSE(hasPreview(buffer));
}

TEST_F(Projects, ShadertoyIsDetectedAndHasAPreview) {
  const Buffer buffer =
      open("toy.glsl", "void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, p / iResolution.xy) * iTime; }");
  EXPECT_EQ(contextOf(buffer), "glsl frag opengl");
  EXPECT_TRUE(hasPreview(buffer));
}

TEST_F(Projects, AToyMayDeclareItsOwnInputsOrHaveAnOldVersion) {
  const std::string body = "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }";
  EXPECT_THAT(open("own.glsl", "uniform float iTime;\n" + body).errors(), IsEmpty());
  EXPECT_THAT(open("guarded.glsl", "#ifdef ALONE\nuniform float iTime;\n#endif\n" + body).errors(), IsEmpty());
  EXPECT_THAT(open("old.glsl", "#version 120\n" + body).errors(), IsEmpty());
  EXPECT_THAT(open("web.glsl", "#version 100\n" + body).errors(), IsEmpty());
}

TEST_F(Projects, AVariantMayChooseAPreset) {
  folder.write("shaderd.json", R"({"variants": {"web": {"preset": "three.js"}}})");
  EXPECT_THAT(open("a.frag", "void main() { gl_FragColor = viewMatrix[0]; }").errors(), IsEmpty());
}

TEST_F(Projects, AUnityKernelHasTheMacrosOfItsPragma) {
  const Buffer buffer = open("Blur.compute", R"(#pragma kernel Blur MAIN=Blur  SIZE=8 /* Of a row. */ WIDE // The first.
#pragma kernel Sharpen MAIN=Sharpen SIZE=4 WIDE=0
RWTexture2D<float4> result;
[numthreads(SIZE, SIZE, 1)] void MAIN(uint3 id : SV_DispatchThreadID) { result[id.xy] = WIDE; }
)");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  EXPECT_THAT(buffer.ask("shaderd/spirv")["text"].get<std::string>(), HasSubstr("%Blur LocalSize 8 8 1"));
}

TEST_F(Projects, ThreeJsProvidesItsMatricesAndChunks) {
  folder.write("node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js",
               "export default /* glsl */`\n#define PI 3.14\n`;\n");
  const Buffer buffer = open("src/wave.vert", R"(#include <common>
varying vec2 vUv;
void main() { vUv = uv * PI; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }
)");
  EXPECT_EQ(contextOf(buffer), "glsl vert opengl");
}

TEST_F(Projects, ThreeJsChunksOfStatementsAreSoundAloneAndIncluded) {
  const std::string_view chunk = "export default /* glsl */`\nvec3 moved;\nmoved.x = 1.0;\n`;\n";
  folder.write("ShaderChunk/move.glsl.js", chunk);
  EXPECT_THAT(open("lone.glsl.js", chunk).errors(), IsEmpty());
  EXPECT_THAT(open("quad.js", R"(export const vertex = `
#ifdef WIDE
void main() {
#else
void main(void) {
#endif
  #include <move>
  gl_Position = vec4(position + moved, 1.0);
}`;)")
                  .errors(),
              IsEmpty());
  const std::string_view nameless =
      "show(`void main() {\n#include <move>\ngl_Position = vec4(position + moved, 1.0);\n}`);";
  EXPECT_THAT(open("nameless.js", nameless).errors(), IsEmpty());
}

TEST_F(Projects, IrisIncludesStartAtTheShadersFolder) {
  folder.write("pack/shaders/lib/fog.glsl", "const int version = MC_VERSION;");
  EXPECT_THAT(open("pack/shaders/world0/composite.fsh", "#version 120\n#include \"/lib/fog.glsl\"\nvoid main() {}")
                  .diagnostics(),
              IsEmpty());
}

TEST_F(Projects, UnrealsVirtualPathsLeadToPlugins) {
  folder.write("Plugins/Tide/Shaders/Swell.ush", "float swell() { return 1; }");
  EXPECT_THAT(
      open("Shaders/Sea.usf", "#include \"/Plugin/Tide/Swell.ush\"\nfloat4 MainPS() : SV_Target { return swell(); }")
          .diagnostics(),
      IsEmpty());
}

TEST_F(Projects, GlslIsNotTakenForAnHlslEnginesByTheNameOfAnInclude) {
  folder.write("shaderd.json", R"({"pathMappings": {"/Engine": "lib", "Packages": "lib"}})");
  folder.write("lib/tint.glsl", "vec4 tint() { return vec4(1.0); }");
  EXPECT_THAT(open("a.frag", "#version 450\n#include \"/Engine/tint.glsl\"\nvoid main() { tint(); }").diagnostics(),
              IsEmpty());
  EXPECT_THAT(open("b.frag", "#include \"Packages/tint.glsl\"\nvoid main() { gl_FragColor = tint(); }").diagnostics(),
              IsEmpty());
}

TEST_F(Projects, UnitysProgramsAreVariantsOfTheirShaderFile) {
  folder.write("Library/PackageCache/org.demo.toon@1.2.0/Ramp.hlsl", "half ramp() { return 1; }");
  Buffer buffer = open("Assets/Toon.shader", R"(Shader "Toon" {
  HLSLINCLUDE
  #include "Packages/org.demo.toon/Ramp.hlsl"
  ENDHLSL
  SubShader { Pass {
    HLSLPROGRAM
    #pragma fragment frag
    fixed4 frag() : SV_Target { return ramp(); }
    ENDHLSL
  } Pass {
    HLSLPROGRAM
    half4 frag() : SV_Target { return outline; }
    ENDHLSL
  } }
})");
  buffer.ask("shaderd/select", {{"variant", "pass 2"}});
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(12, "'outline'")));
  buffer.replace("outline", "0");
  EXPECT_EQ(contextOf(buffer), "hlsl frag d3d");
}

}  // namespace shaderd::test
