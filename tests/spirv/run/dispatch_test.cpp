// Compute shaders: their inputs and results, images, and the warnings of undefined behaviour.
#include "tests/spirv/run/running.h"

namespace shaderd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string computeShader(const std::string& globals, const std::string& body, int lanes = 1) {
  return "#version 450\nlayout(local_size_x = " + std::to_string(lanes) + ") in;\n" + globals +
         "\nvoid main() { uint lane = gl_GlobalInvocationID.x;\n" + body + "}";
}

std::vector<std::string> warningsOf(const std::string& globals, const std::string& body,
                                    const std::string& inputs = "{}") {
  const std::string source = computeShader("buffer Data { float data[]; }; " + globals, body, 64);
  run::Inputs given = inputsOf(inputs);
  given.maxSteps = 100'000;
  return messagesOf(run::dispatch(lowerShader("a.comp", source), given).findings);
}

/// The value of a `vec4` that samples the image `t`.
run::Json sampled(const std::string& type, const std::string& expression, const std::string& image) {
  return valuesAfter("a.comp",
                     computeShader("uniform " + type + " t; buffer B { vec4 r; };", "r = vec4(" + expression + ");"),
                     R"({"values": {"t": )" + image + "}}")["r"];
}

TEST(Dispatch, GivesTheHighHalvesOfProductsOfEveryWidth) {
  const std::string source = computeShader(R"(#extension GL_EXT_shader_explicit_arithmetic_types : require
      #extension GL_EXT_long_vector : require
      buffer Data { uint ones; uvec2 wide; uvec2 signedWide; uint narrow; };)",
                                           R"(uint64_t all = pack64(uvec2(~ones)), high, low;
      umulExtended(all, all, high, low);
      wide = unpack32(high);
      int64_t signedHigh, signedLow;
      imulExtended(int64_t(all) << 62, 12l, signedHigh, signedLow);
      signedWide = unpack32(uint64_t(signedHigh));
      uint16_t shortHigh, shortLow;
      umulExtended(uint16_t(all), 3us, shortHigh, shortLow);
      narrow = shortHigh;)");
  const run::Json values = valuesAfter("a.comp", source);
  EXPECT_EQ(values["wide"], json("[4294967294, 4294967295]"));
  EXPECT_EQ(values["signedWide"], json("[4294967293, 4294967295]"));
  EXPECT_EQ(values["narrow"], 2);
}

TEST(Dispatch, ScansEachPartOfAWaveByItself) {
  const std::string source = R"(RWStructuredBuffer<uint4> parts;
    [numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) {
      const uint4 peers = WaveMatch(lane & 1);
      parts[lane] = uint4(peers.x, WaveMultiPrefixSum(lane + 1, peers), WaveMultiPrefixProduct(lane + 2, peers),
                          WaveMultiPrefixBitOr(1u << lane, peers));
    })";
  EXPECT_EQ(valuesAfter("a.comp.hlsl", source, R"({"values": {"parts": [0, 0, 0, 0]}})")["parts"],
            json("[[5, 0, 1, 0], [10, 0, 1, 0], [5, 1, 2, 1], [10, 2, 3, 2]]"));
}

TEST(Dispatch, TakesAndGivesValuesByTheSourcesNames) {
  const std::string source = computeShader(R"(
    struct Light { vec3 colour; float power; };
    uniform Scene { Light lights[2]; layout(row_major) mat2 turn; } scene;
    layout(push_constant) uniform Push { int shift; };
    layout(constant_id = 0) const int kCount = 1;
    buffer Out { vec2 turned; bool isLit; float sums[]; } result;)",
                                           R"(float parts[kCount + 1];
    result.sums[lane] = scene.lights[lane].power * scene.lights[lane].colour.y + shift + parts.length();
    if (lane == 0) { result.turned = scene.turn * vec2(1, 0); result.isLit = result.sums.length() == 2; })",
                                           2);
  EXPECT_EQ(valuesAfter("a.comp", source, R"({"values": {"scene.lights": [{"colour": [1, 2, 3], "power": 2}],
      "scene.lights[1].power": 0.1, "scene.turn": [[1, 2], [3, 4]], "shift": -1, "kCount": 4}})"),
            json(R"({"result.turned": [1, 2], "result.isLit": 1, "result.sums": [8, 4.1]})"));
}

TEST(Dispatch, KnowsHlslsBuffersByTheirVariables) {
  EXPECT_EQ(valuesAfter("a.hlsl", R"(
    cbuffer Job { uint least; };
    StructuredBuffer<uint2> pairs;
    AppendStructuredBuffer<uint> kept;
    RWByteAddressBuffer raw;
    [numthreads(3, 1, 1)] void main(uint lane : SV_GroupIndex) {
      if (pairs[lane].x >= least) kept.Append(pairs[lane].y);
      raw.InterlockedMax(4, pairs[lane].y);
    })",
                        R"({"values": {"least": 2, "pairs": [[2, 7], [1, 9], [3, 8]], "raw": [5, 5]}})"),
            json(R"({"kept": [7, 8, 0], "kept.counter": 2, "raw": [5, 9]})"));
}

TEST(Dispatch, SharesMemoryAcrossWavesAndClearsItForEachWorkgroup) {
  const std::string source = computeShader("shared uint total; buffer B { uint sums[]; };", R"(
    if (gl_LocalInvocationIndex == 0) total = 0;
    barrier();
    atomicAdd(total, lane);
    barrier();
    if (gl_LocalInvocationIndex == 99) sums[gl_WorkGroupID.x] = total;)",
                                           100);
  EXPECT_EQ(valuesAfter("a.comp", source, R"({"groups": [2, 1, 1], "values": {"sums": [0, 0]}})")["sums"],
            json("[4950, 14950]"));
}

TEST(Dispatch, StoresTexelsAsTheirFormatDoes) {
  const std::string source =
      computeShader("layout(rgba8) uniform image2D colours; layout(r32ui) uniform uimage1D counts;", R"(
    imageStore(colours, ivec2(lane, 0), vec4(0.2, 2, -1, lane));
    imageAtomicAdd(counts, 1, 3u);)",
                    2);
  const run::Outcome<run::Json> outcome = run::dispatch(lowerShader("a.comp", source), {});
  EXPECT_EQ(outcome.result->at("values"),
            json(R"({"colours": {"size": [2, 1, 1], "texels": [[0.2, 1, 0, 0], [0.2, 1, 0, 1]]},
                                                   "counts": {"size": [2, 1, 1], "texels": [0, 6]}})"));
  EXPECT_EQ(outcome.result->at("bindings").at("0.0").at("words"), run::Json({0x0000FF33, 0xFF00FF33}));
}

TEST(Sampling, FiltersAndWraps) {
  const auto redAt = [](const std::string& x, const std::string& sampler) {
    return sampled("sampler2D", "textureLod(t, vec2(" + x + ", 0.5), 0)",
                   R"({"texels": [0, 1, 2, 4], )" + sampler + "}")[0];
  };
  EXPECT_EQ(redAt("0.5", R"("filter": "linear")"), 1.5);
  EXPECT_EQ(redAt("0.6", R"("filter": "nearest")"), 2);
  EXPECT_EQ(redAt("1.0", R"("wrap": "repeat")"), 2);
  EXPECT_EQ(redAt("1.375", R"("wrap": "mirror")"), 2);
  EXPECT_EQ(redAt("7.0", R"("wrap": "clamp")"), 4);
  EXPECT_EQ(redAt("1.0625", R"("wrap": "border")"), 1);
}

TEST(Sampling, ChoosesAndMixesMipLevels) {
  const std::string image = R"({"size": [2, 2], "texels": [0, 4, 8, 12]})";
  EXPECT_EQ(sampled("sampler2D",
                    "textureLod(t, vec2(0.25), 0.5).r, textureGrad(t, vec2(0.25), vec2(1, 0), vec2(0)).r, "
                    "texelFetch(t, ivec2(0), 1).r, textureQueryLevels(t)",
                    image),
            json("[3, 6, 6, 2]"));
  EXPECT_EQ(sampled("sampler2D", "textureGather(t, vec2(0.5))", image), json("[8, 12, 4, 0]"));
  EXPECT_EQ(
      sampled("sampler2D", "textureProjLodOffset(t, vec3(1, 1, 4), 0, ivec2(0, 1)).r, textureSize(t, 1), 0", image),
      json("[8, 1, 1, 0]"));
  EXPECT_EQ(sampled("sampler2DShadow", "textureLod(t, vec3(0.5, 0.5, 5), 0)", image)[0], 0.5);
}

TEST(Sampling, FindsLayersSlicesAndFaces) {
  const std::string image = R"({"size": [1, 1, 6], "texels": [0, 1, 2, 3, 4, 5], "mipmaps": false})";
  EXPECT_EQ(sampled("sampler2DArray", "textureLod(t, vec3(0, 0, 2.4), 0).r, textureSize(t, 0)", image),
            json("[2, 1, 1, 6]"));
  EXPECT_EQ(sampled("sampler3D", "textureLod(t, vec3(0.5), 0)", image)[0], 2.5);
  EXPECT_EQ(sampled("samplerCube",
                    "textureLod(t, vec3(-2, 0, 0), 0).r, textureLod(t, vec3(0, 1, 0), 0).r, "
                    "textureLod(t, vec3(0, 0, -1), 0).r, textureLod(t, vec3(1, 0, 1), 0).r",
                    image),
            json("[1, 2, 5, 2]"));
}

TEST(UndefinedBehaviour, RacesAreFoundDespiteTheLockstep) {
  EXPECT_THAT(warningsOf("shared float tile[64];", "tile[lane] = 1; data[lane] = tile[63 - lane];"),
              ElementsAre("run-race: thread (0, 0, 0) reads memory of 'tile' that another invocation wrote, with no "
                          "barrier between them"));
  EXPECT_THAT(warningsOf("", "float old = data[lane ^ 1]; data[lane] = old + 1;"),
              ElementsAre(HasSubstr("writes memory of 'Data' that another invocation read")));
  EXPECT_THAT(warningsOf("", "if (gl_LocalInvocationIndex == 0) data[0] = lane;", R"({"groups": [2, 1, 1]})"),
              ElementsAre(StartsWith("run-race")));
  EXPECT_THAT(warningsOf("shared float tile[64];", "tile[lane] = 1; barrier(); data[lane] = tile[63 - lane];"),
              IsEmpty());
  EXPECT_THAT(warningsOf("", "data[0] = 5;"), IsEmpty());
}

TEST(UndefinedBehaviour, AccessesOutOfBoundsAreToldAndHarmless) {
  EXPECT_THAT(warningsOf("", "float few[4] = {1, 2, 3, 4}; data[lane] = few[lane];"),
              ElementsAre("run-out-of-bounds: the index is 4 and the length is 4, in thread (4, 0, 0)"));
  EXPECT_THAT(warningsOf("", "data[lane + 0x40000000u] = 1;"),
              ElementsAre("run-out-of-bounds: this reaches past the 256 bytes of 'Data', in thread (0, 0, 0)"));
  EXPECT_THAT(warningsOf("layout(r32f) uniform image2D image;", "imageStore(image, ivec2(lane, -1), vec4(0));"),
              ElementsAre(HasSubstr("the texel (0, -1, 0) is outside")));
}

TEST(UndefinedBehaviour, OnlyTheUseOfAnUnwrittenValueIsTold) {
  EXPECT_THAT(warningsOf("", "float x; if (lane != 5) x = 1; float copy = x; data[lane] = copy * 2;"),
              ElementsAre("run-uninitialized: this uses a value of 'x' that was never written, in thread (5, 0, 0)"));
  EXPECT_THAT(warningsOf("shared float tile[64];", "data[lane] = tile[lane];"),
              ElementsAre(StartsWith("run-uninitialized")));
  EXPECT_THAT(warningsOf("void half_of(out vec4 v) { v.xy = vec2(1); }",
                         "vec4 v; half_of(v); v.zw = v.xy; data[lane] = length(v);"),
              IsEmpty());
}

TEST(UndefinedBehaviour, ANanIsToldWhereItArises) {
  EXPECT_THAT(warningsOf("", "float root = sqrt(3.0 - lane); data[lane] = root * 2 + 1;"),
              ElementsAre("run-nan: a NaN arises here, in thread (4, 0, 0)"));
  EXPECT_THAT(warningsOf("", "if (lane < 3) data[lane] = sqrt(3.0 - lane);"), IsEmpty());
}

TEST(RunLimits, StopEndlessLoopsAndRefuseWhatIsTooLarge) {
  EXPECT_THAT(warningsOf("", "while (data[lane] < 1) {}"),
              ElementsAre("run-too-long: this loop was still running after 100000 steps"));
  EXPECT_THAT(warningsOf("", "float huge[100000]; huge[lane] = 1;"), ElementsAre(StartsWith("run-too-large")));
  EXPECT_THAT(warningsOf("", "", R"({"groups": [4000000000, 4000000000, 4000000000]})"),
              ElementsAre(StartsWith("run-too-large")));
  EXPECT_THAT(warningsOf("", "data[lane] = 1;", R"({"values": {"data[4000000000]": 1}})"),
              ElementsAre(StartsWith("run-too-large")));
}

TEST(RunInputs, AreNeverIgnoredInSilence) {
  EXPECT_THAT(warningsOf("", "data[lane] = 1;", R"({"values": {"date": 1}})"),
              ElementsAre("run-unknown-input: the shader uses no input 'date'"));
  EXPECT_THAT(warningsOf("", "data[lane] = 1;", R"({"values": {"data": [1, "x"]}})"),
              ElementsAre("run-invalid-input: the input 'data[1]' must be a number"));
  EXPECT_THAT(warningsOf("uniform U { uint n; };", "data[lane] = n;", R"({"values": {"n": 0.5}})"),
              ElementsAre(HasSubstr("must be an integer")));
}

TEST(RunInputs, WhatCannotRunIsNamed) {
  const std::string source =
      "#version 450\n#extension GL_ARB_shader_clock : require\nbuffer B { uvec2 now; }; void main() { now = "
      "clock2x32ARB(); }";
  EXPECT_THAT(messagesOf(run::dispatch(lowerShader("a.comp", source), {}).findings),
              ElementsAre("run-unsupported: shaderd cannot run OpReadClockKHR"));
}

}  // namespace
}  // namespace shaderd::test
