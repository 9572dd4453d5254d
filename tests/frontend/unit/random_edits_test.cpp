// After any edits, a unit shows exactly what a fresh one would.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "tests/frontend/unit/edited_unit.h"

namespace shaderd::test {
namespace {

const Texts kGlslFiles{
    {"main", R"(#version 460
#extension GL_EXT_buffer_reference : require
#include "header"
#define SQUARE(x) ((x) * (x))
#define KNOB(n) const float n = 0.5;
KNOB(exposure)
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; float weight; };
layout(binding = 0) uniform Scene { Light lights[COUNT]; Node first; };
layout(constant_id = 1) const int kSteps = 4;
layout(location = 0) out vec4 color;
float history[];
float falloff(float distance);
#if COUNT > 1
float shade(Light light, int line) {
  float sum = history[2];
  for (int i = 0; i < kSteps; ++i) {
#include "step"
  }
  return sum + float(line);
}
#else
float shade(Light light, int line) { return 0.0; }
#endif
float falloff(float distance) { return exposure / SQUARE(distance); }
void main() {
  color = vec4(shade(lights[0], __LINE__) * first.next.weight, scale(1.0), scale(1), 1.0);
}
)"},
    {"header", R"(#ifndef HEADER
#define HEADER
#define COUNT 2
struct Light { vec3 color; float radius; };
float scale(float x) { return x * 2.0; }
float scale(int x) { return 3.0; }
#include "header"
#endif
)"},
    {"step", "sum += falloff(light.radius);\n"},
};

const Texts kHlslFiles{
    {"main", R"(#include "header"
#pragma pack_matrix(row_major)
cbuffer Scene : register(b0) { float4x4 view; Light light; }
Texture2D albedo;
SamplerState linearSampler;
static const int kCount = 2;
namespace tone {
enum Mode { Flat, Filmic };
float map(float x, Mode mode = Filmic) { return mode == Flat ? x : twice(x); }
}
using namespace tone;
typedef Pair<float, kCount> Weights;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Weights weights = (Weights)1;
#include "step"
  return mul(albedo.Sample(linearSampler, uv), view) * map(twice(weights.sum()) + light.power());
}
)"},
    {"header", R"(#pragma once
struct Base { float3 color; };
struct Light : Base {
  float radius;
  float power() { return color.x * radius; }
};
template <typename T> T twice(T x) { return x + x; }
template <typename T, int N> struct Pair {
  T values[N];
  T sum() { return values[0] + values[N - 1]; }
};
)"},
    {"step", "uv = twice(uv);\n"},
};

constexpr auto kTyped = std::to_array<std::string_view>({
    "",
    "",
    "",
    "",
    " ",
    "\n",
    "\r\n",
    "x",
    "1",
    ";",
    ",",
    ".",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    "/*",
    "*/",
    "//",
    "\\\n",
    "\"",
    "é",
    "#",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define float int\n",
    "\n#undef COUNT\n",
    "\n#include \"header\"\n",
    "\nstruct Light { int x; };\n",
    "\nfloat scale(float x) { return x; }\n",
    "\nfloat unused;\n",
    "\nnamespace tone {\n",
});

class RandomEditor {
 public:
  RandomEditor(Language language, unsigned seed)
      : language_(language), random_(seed), shader_(language, language == Language::Glsl ? kGlslFiles : kHlslFiles) {}

  /// Makes a few edits and takes them back, comparing with a fresh unit after each.
  void runRound() {
    std::vector<Edit> undo;
    for (std::size_t count = 1 + below(3); count > 0; --count) {
      undo.push_back(apply(randomEdit()));
      // Sometimes several edits arrive before the next check.
      if (below(4) != 0) {
        compare();
      }
    }
    for (; !undo.empty(); undo.pop_back()) {
      apply(undo.back());
      compare();
    }
  }

  EditedUnit& shader() { return shader_; }

 private:
  struct Edit {
    std::string file;
    std::size_t begin;
    std::size_t end;
    std::string text;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }

  Edit randomEdit() {
    const std::string file = std::array{"main", "main", "main", "header", "header", "step"}[below(6)];
    const std::string text = shader_.texts().at(file);
    const std::size_t begin = below(text.size() + 1);
    const std::size_t end = std::min(begin + std::array<std::size_t, 5>{0, 0, 1, 4, 60}[below(5)], text.size());
    const std::string copied = text.substr(below(text.size() + 1), below(40));
    return {file, begin, end, below(8) == 0 ? copied : std::string(kTyped[below(kTyped.size())])};
  }

  /// Returns the edit that undoes it.
  Edit apply(const Edit& edit) {
    const std::string removed = shader_.texts().at(edit.file).substr(edit.begin, edit.end - edit.begin);
    shader_.edit(edit.file, edit.begin, edit.end, edit.text);
    return {edit.file, edit.begin, edit.begin + edit.text.size(), removed};
  }

  void compare() {
    shader_.unit().update();
    const Texts texts = shader_.texts();
    ASSERT_EQ(shader_.everything(), EditedUnit(language_, texts).everything())
        << texts.at("main") << texts.at("header");
  }

  Language language_;
  std::mt19937 random_;
  EditedUnit shader_;
};

class RandomEdits : public testing::TestWithParam<Language> {};

TEST_P(RandomEdits, GiveWhatAFreshUnitGives) {
  constexpr int kRounds = 400;
  // `--gtest_shuffle --gtest_repeat=N` tries other seeds.
  RandomEditor editor(GetParam(), GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  ASSERT_NE(editor.shader().everything().find("OpEntryPoint"), std::string::npos) << editor.shader().everything();
  for (int round = 0; round < kRounds && !HasFailure(); ++round) {
    editor.runRound();
  }
}

INSTANTIATE_TEST_SUITE_P(BothLanguages, RandomEdits, testing::Values(Language::Glsl, Language::Hlsl));

}  // namespace
}  // namespace shaderd::test
