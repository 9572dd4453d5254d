// The live listing is always that of a fresh module, and an edit inside a function costs only that function.
#include "spirv/live_listing.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>
#include <thread>

#include "spirv/source_listing.h"
#include "tests/frontend/unit/edited_unit.h"

namespace shaderd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kLiveGlsl = R"(#version 460
struct Light { vec3 color; };
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) buffer Counts { uint total; };
layout(location = 0) out vec4 color;
float level, gain, spare;
void bump(inout uint count) { count += 1u; }
float first(float x) {
  /*@*/
  return x * 0.25;
}
float second(float x) { /*@*/ return x + gain; } float third(float x) { float y = x; /*@*/ return y + level; } // end
float uncalled(float x) { /*@*/ return x; }
float fourth(float x) { return x; }
float fifth(float x) { return x; }
void main() {
  float x = first(1.0) + second(2.0) + third(3.0) + fourth(4.0) + fifth(5.0);
  /*@*/
  color = vec4(x);
}
)";

constexpr std::string_view kLiveHlsl = R"(struct Light { float3 color; };
Texture2D albedo, normals;
SamplerState smooth;
RWStructuredBuffer<uint> counts;
RasterizerOrderedTexture2D<float> ordered;
static float level, gain, spare;
void bump(inout uint count) { uint x = 0; /*@*/ count += 1u; }
Texture2D pick(float x) { /*@*/ return albedo; }
float first(float x) {
  /*@*/
  return x * 0.25;
}
float second(float x) { /*@*/ return x + gain; } float third(float x) { float y = x; /*@*/ return y + level; } // end
float uncalled(float x) { /*@*/ return x; }
float fourth(float x) { return x; }
float fifth(float x) { bump(counts[0]); /*@*/ return pick(x).Sample(smooth, 0).x; }
float4 main(float x : DEPTH) : SV_Target {
  /*@*/
  return first(x) + second(2) + third(3) + fourth(4) + fifth(5);
}
)";

/// Statements that touch the module in every way. Each is valid in at least one language.
constexpr auto kLiveStatements = std::to_array<std::string_view>({
    "x += 0.25;",
    "x += 7.5;",
    "x = sin(x);",
    "x += level;",
    "x += gain;",
    "level;",
    "\n",
    "// note\n",
    "{ float y = 1.0; }",
    "{ int float_7_5 = 2; }",
    "{ int first_1; first_1 = 1; }",
    "{ Light light; light.color.x = x; }",
    "{ double wide = x; }",
    "x += first(x);",
    "if (x < 0.0) discard;",
    "x += dFdxFine(x);",
    "x += ddx_fine(x);",
    "x += texture(albedo, vec2(x)).x;",
    "x += normals.Sample(smooth, x).x;",
    "gl_FragDepth = x;",
    "x += gl_FragCoord.x;",
    "x += WaveGetLaneIndex();",
    "bump(total);",
    "InterlockedAdd(count, 1);",
    "x += ordered[uint2(0, 0)];",
    "{ static float kept = 2; x += kept; }",
    "{ Texture2D copy = normals; x += copy.Load(0).x; }",
    "{ const float table[2] = {1.0, 2.0}; x += table[int(x)]; }",
    "{ mediump float y = x; }",
    "{ min16float y = x; }",
    R"(printf("%f", x);)",
});

/// The text, and each line's place in the source.
std::string describeListing(const Program& program, const spirv::Listing& listing) {
  std::string text = listing.text();
  for (std::uint32_t line = 0; listing.findLine(line) != nullptr; ++line) {
    const Location source = spirv::sourceOf(program, listing, line).value_or(Location());
    text.append(std::to_string(source.begin)).append("-").append(std::to_string(source.end)).append(" ");
  }
  return text;
}

class LiveShader {
 public:
  explicit LiveShader(Language language)
      : shader_(language, {{"main", std::string(language == Language::Glsl ? kLiveGlsl : kLiveHlsl)}}) {
    follow();
  }

  spirv::LiveListing::Result replace(std::string_view before, std::string_view after) {
    shader_.replace(before, after);
    return follow();
  }

  /// Gives no listing if the shader has errors.
  spirv::LiveListing::Result follow() {
    shader_.unit().update();
    if (shader_.unit().hasErrors()) {
      return {};
    }
    const Program& program = shader_.unit().program();
    spirv::LiveListing::Result result = live_.update(program, {});
    const spirv::Compilation fresh = spirv::compile(program);
    EXPECT_EQ(result.listing.has_value(), fresh.binary.has_value());
    if (result.listing && fresh.binary) {
      EXPECT_EQ(describeListing(program, *result.listing),
                describeListing(program, spirv::listWithSource(program, *fresh.binary)));
    }
    return result;
  }

  EditedUnit& shader() { return shader_; }

 private:
  EditedUnit shader_;
  spirv::LiveListing live_;
};

class LiveListings : public testing::TestWithParam<Language> {
 protected:
  LiveShader shader_{GetParam()};
};

TEST_P(LiveListings, GenerateOnlyTheEditedFunction) {
  const auto result = shader_.replace("x * 0.25", "x * 0.75 - 8.0");
  EXPECT_EQ(result.functionsGenerated, 1);
  // Its neighbours, and any that legalization rewrites.
  EXPECT_LE(result.functionsListed, 4);
  ASSERT_TRUE(result.listing.has_value());
  EXPECT_THAT(result.listing->text(), HasSubstr("%float_0_75 = "));
  EXPECT_THAT(result.listing->text(), Not(HasSubstr("%float_0_25 = ")));
}

TEST_P(LiveListings, GenerateOnlyTheEntryPointWhenThatIsEdited) {
  EXPECT_LE(shader_.replace("fifth(5", "9.5 * fifth(5").functionsGenerated, 2);
}

TEST_P(LiveListings, KeepTheirModuleWhileTheShaderHasErrors) {
  EXPECT_FALSE(shader_.replace("x * 0.25", "x * { 0.25").listing.has_value());
  // The search for the missing brace has the next function checked again too.
  EXPECT_EQ(shader_.replace("x * { 0.25", "x * 1.5").functionsGenerated, 2);
}

TEST_P(LiveListings, GenerateOnlyTheFunctionThatBringsInAGlobal) {
  const auto result = shader_.replace("fourth(float x) { return x", "fourth(float x) { return spare * uncalled(x)");
  EXPECT_EQ(result.functionsGenerated, 2);
  EXPECT_LE(result.functionsListed, 6);
}

TEST_P(LiveListings, RenameALaterLocalWhoseNameIsTaken) {
  const auto result = shader_.replace("return x * 0.25", "float y = x; return y * 0.25");
  EXPECT_EQ(result.functionsGenerated, 1);
  ASSERT_TRUE(result.listing.has_value());
  EXPECT_THAT(result.listing->text(), HasSubstr("%y_third = OpVariable"));
}

TEST_P(LiveListings, QuoteALineAnewWhenItsNeighbourChanges) {
  const auto result = shader_.replace("// end", "// the end");
  ASSERT_TRUE(result.listing.has_value());
  EXPECT_THAT(result.listing->text(), Not(HasSubstr("// end")));
}

TEST_P(LiveListings, EqualFreshOnesAfterAnyStatementComesOrGoes) {
  constexpr int kRounds = 500;
  constexpr std::string_view kMark = "/*@*/";
  std::mt19937 random(1);
  int quickRounds = 0;
  for (int round = 0; round < kRounds && !HasFailure(); ++round) {
    const std::string text = shader_.shader().texts().at("main");
    const std::string statement(kLiveStatements[random() % kLiveStatements.size()]);
    const std::size_t mark = text.find(kMark, random() % (text.rfind(kMark) + 1)) + kMark.size();
    const std::size_t earlier = text.find(std::string(kMark) + statement);
    const std::size_t at = earlier != std::string::npos ? earlier + kMark.size() : mark;
    const std::string inserted = earlier != std::string::npos ? "" : statement + std::string(kMark);
    shader_.shader().edit("main", at, inserted.empty() ? at + statement.size() : at, inserted);
    const auto result = shader_.follow();
    if (!result.listing) {
      shader_.shader().edit("main", at, at + inserted.size(), inserted.empty() ? statement : "");
    }
    quickRounds += result.listing && result.functionsGenerated <= 2 ? 1 : 0;
  }
  EXPECT_GT(quickRounds, kRounds / 2);
}

TEST(LiveListingsOfHlsl, FollowAnOffsetThatBecomesConstant) {
  LiveShader shader(Language::Hlsl);
  shader.replace("return x * 0.25", "return normals.Sample(smooth, x, int(x)).x");
  const auto result = shader.replace("first(x)", "first(1)");
  ASSERT_TRUE(result.listing.has_value());
  EXPECT_THAT(result.listing->text(), HasSubstr("ConstOffset %v2int_1_1"));
}

TEST(LiveListingsOfGlsl, NumberTheOldBuiltInAttributesAsAFreshModuleDoes) {
  const std::string text = "#version 110\nvoid main() { gl_Position = gl_Vertex; }";
  const auto file = std::make_shared<SourceFile>(SourceFile{"a.vert", SourceText(text)});
  NoIncludes files;
  Unit unit(file, {.language = Language::Glsl, .stage = Stage::Vertex, .api = Api::OpenGl}, files);
  spirv::LiveListing live;
  unit.update();
  ASSERT_TRUE(live.update(unit.program(), {}).listing.has_value());

  const auto at = static_cast<std::uint32_t>(text.find("gl_Vertex"));
  unit.noteEdit(*file, file->text.replace(at, at, "gl_Color * "));
  unit.update();
  EXPECT_EQ(live.update(unit.program(), {}).listing.value().text(),
            spirv::listWithSource(unit.program(), spirv::compile(unit.program()).binary.value()).text());
}

class CountedThreads : public Executor {
 public:
  ~CountedThreads() override { std::ranges::for_each(threads_, &std::thread::join); }

  std::size_t concurrency() const override { return 2; }
  void post(const std::function<void()>& task) override { threads_.emplace_back(task); }
  std::size_t count() const { return threads_.size(); }

 private:
  std::vector<std::thread> threads_;
};

TEST(LiveListingsOfGlsl, TakeAnotherCoreOnlyForMuchWork) {
  std::string functions;
  std::string calls;
  for (int index = 0; index < 1000; ++index) {
    const std::string name = "f" + std::to_string(index);
    functions += "vec4 " + name + "(vec4 v) {\n  v *= v.yzwx + sin(v);\n  return v.x > 1.0 ? v : -v;\n}\n";
    calls += "  color = " + name + "(color);\n";
  }
  EditedUnit shader(Language::Glsl, {{"main", "#version 460\nlayout(location = 0) out vec4 color;\n" + functions +
                                                  "void main() {\n" + calls + "}\n"}});
  CountedThreads threads;
  spirv::LiveListing live;
  const auto expectFreshListing = [&] {
    shader.unit().update();
    const Program& program = shader.unit().program();
    EXPECT_TRUE(describeListing(program, live.update(program, {}, threads).listing.value()) ==
                describeListing(program, spirv::listWithSource(program, spirv::compile(program).binary.value())));
  };
  expectFreshListing();
  EXPECT_EQ(threads.count(), 1);

  shader.replace("f500(vec4 v) {", "f500(vec4 v) { v += 2.0;");
  expectFreshListing();
  EXPECT_EQ(threads.count(), 1);

  shader.replace("out vec4 color;", "out vec4 color; float spare;");
  expectFreshListing();
  EXPECT_EQ(threads.count(), 2);
}

INSTANTIATE_TEST_SUITE_P(BothLanguages, LiveListings, testing::Values(Language::Glsl, Language::Hlsl));

}  // namespace
}  // namespace shaderd::test
