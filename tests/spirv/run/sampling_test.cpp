// The engine's textures against a driver's.
#include <bit>
#include <random>

#include "frontend/support/format.h"
#include "tests/spirv/execution/execution.h"
#include "tests/spirv/run/running.h"

namespace shaderd::test {
namespace {

using Kind = DeviceTexture::Kind;

class EngineAndDriverSampling : public Execution {
 protected:
  /// Each expression has four floats, from the texture `t`, the point `p` within (-1.5, 2.5), the level `l` within (0,
  /// 3) and the texel `i` below 2. It is run with each filter and each way to wrap.
  static void expectSame(const std::string& type, Kind kind, run::TexelIndex size,
                         const std::vector<std::string>& expressions) {
    constexpr std::size_t kLanes = 32;
    std::string source = substitute(R"(#version 450
      layout(local_size_x = 32) in;
      layout(binding = 0) buffer Results { vec4 results[]; };
      layout(binding = 1) buffer Seeds { uvec4 seeds[]; };
      layout(binding = 2{0} texture0;
      #define t texture0
      void main() {
        uint lane = gl_LocalInvocationIndex;
        vec4 p = vec4(seeds[lane] >> 20) / 1031.0 - 1.499;  // Never on the edge of a texel, where either side is right.
        float l = float(seeds[lane].x % 97u) / 33.0;
        ivec4 i = ivec4(seeds[lane] & 1u);
    )",
                                    std::array{(kind == Kind::Storage ? ", rgba32f) uniform " : ") uniform ") + type});
    for (std::size_t index = 0; index < expressions.size(); ++index) {
      source += "results[" + std::to_string(index * kLanes) + " + lane] = vec4(" + expressions[index] + ");\n";
    }
    source += "}";
    Dispatch dispatch{.buffers = {Words(expressions.size() * kLanes * 4), Words(kLanes * 4)},
                      .textures = {{kind, noiseOf(size, kind)}}};
    dispatch.textures[0].isShadow = type.ends_with("Shadow");
    std::ranges::generate(dispatch.buffers[1], std::mt19937(1));
    const spirv::Intermediate shader = lowerShader("a.comp", source);
    for (const char* filter : {"nearest", "linear"}) {
      for (const char* wrap : {"repeat", "mirror", "clamp", "border"}) {
        dispatch.textures[0].filter = filter;
        dispatch.textures[0].wrap = wrap;
        Words expected;
        run("a.comp", source, dispatch, {"--target-env=vulkan1.2"}, expected);
        const Words actual = runOnEngine(shader, dispatch);
        for (std::size_t index = 0; index < expected.size(); ++index) {
          ASSERT_NEAR(std::bit_cast<float>(actual[index]), std::bit_cast<float>(expected[index]), 0.02)
              << expressions[index / kLanes / 4] << " in lane " << index / 4 % kLanes << ", " << filter << ", " << wrap;
        }
      }
    }
  }

 private:
  static run::Image noiseOf(run::TexelIndex size, Kind kind) {
    run::Image image{{{size, std::vector<run::Texel>(static_cast<std::size_t>(size[0] * size[1] * size[2]))}}};
    std::mt19937 random(2);
    for (run::Texel& texel : image.levels[0].texels) {
      std::ranges::generate(texel,
                            [&] { return std::bit_cast<spirv::Word>(static_cast<float>(random() % 256) / 256); });
    }
    if (kind != Kind::Storage) {
      run::addMipLevels(image, kind == Kind::Volume);
    }
    return image;
  }
};

TEST_F(EngineAndDriverSampling, AgreeOnFlatTextures) {
  expectSame("sampler2D", Kind::Flat, {16, 8, 1},
             {"textureLod(t, p.xy, 0.0)", "textureLod(t, p.xy, l)", "textureLodOffset(t, p.xy, l, ivec2(-3, 2))",
              "textureProjLod(t, vec3(p.xy, 2.0), l)", "textureProjLodOffset(t, vec4(p.xyz, 4.0), l, ivec2(1))",
              "textureGrad(t, p.xy, vec2(0.125, 0), vec2(0, 0.125))",
              "textureGradOffset(t, p.xy, vec2(0.25, 0), vec2(0), ivec2(1, 2))",
              "textureProjGrad(t, vec3(p.xy, 2.0), vec2(0), vec2(0, 0.25))", "texelFetch(t, i.xy, i.z)",
              "texelFetchOffset(t, i.xy, i.z, ivec2(2, 1))", "textureGather(t, p.xy)", "textureGather(t, p.xy, 2)",
              "textureGatherOffset(t, p.xy, ivec2(-1, 3), 1)",
              "textureGatherOffsets(t, p.xy, ivec2[](ivec2(0), ivec2(1, 0), ivec2(-2, 1), ivec2(3)))",
              "textureSize(t, i.x), textureQueryLevels(t), 0"});
}

TEST_F(EngineAndDriverSampling, AgreeOnArrays) {
  expectSame(
      "sampler2DArray", Kind::Array, {8, 8, 3},
      {"textureLod(t, p.xyz, l)", "texelFetch(t, i.xyz, i.w)", "textureGather(t, p.xyz, 3)", "textureSize(t, i.x), 0"});
}

TEST_F(EngineAndDriverSampling, AgreeOnVolumes) {
  expectSame("sampler3D", Kind::Volume, {8, 4, 8},
             {"textureLod(t, p.xyz, l)", "textureLodOffset(t, p.xyz, 0.0, ivec3(1, -1, 2))",
              "texelFetch(t, i.xyz, i.w)", "textureSize(t, i.x), 0"});
}

TEST_F(EngineAndDriverSampling, AgreeOnCubes) {
  expectSame("samplerCube", Kind::Cube, {8, 8, 6},
             {"textureLod(t, p.xyz - 0.5, 0.0)", "textureLod(t, p.xyz - 0.5, l)", "textureGather(t, p.xyz - 0.5)",
              "textureSize(t, i.x), 0, 0"});
}

TEST_F(EngineAndDriverSampling, AgreeOnComparisons) {
  expectSame("sampler2DShadow", Kind::Flat, {8, 8, 1},
             {"textureLod(t, vec3(p.xy, l / 3.0), 0.0)", "textureLod(t, vec3(p.xy, 0.5), l)",
              "textureGather(t, p.xy, l / 3.0)"});
}

TEST_F(EngineAndDriverSampling, AgreeOnStorageImages) {
  expectSame(
      "image2D", Kind::Storage, {32, 4, 1},
      {"imageLoad(t, i.xy)", "imageSize(t), 0, 0", "(imageStore(t, ivec2(lane, 3), p), imageLoad(t, ivec2(lane, 3)))"});
}

}  // namespace
}  // namespace shaderd::test
