// The preview of each test shader, plain and optimized, stays that of a fresh module while each function is edited.
#include <gtest/gtest.h>

#include "spirv/live_listing.h"
#include "spirv/source_listing.h"
#include "tests/frontend/unit/edited_unit.h"
#include "tests/fuzz/targets/shader_input.h"

namespace shaderd::fuzz {
namespace {

std::string listingOf(const Program& program, const std::optional<spirv::Binary>& binary) {
  return binary ? spirv::listWithSource(program, *binary).text() : "";
}

/// The offsets behind the opening braces of the root's functions, last first.
std::vector<std::uint32_t> findBodies(const Program& program) {
  std::vector<std::uint32_t> offsets;
  for (const auto& item : program.items) {
    for (const auto& declaration : item->declarations) {
      const Body* body = declaration->kind == DeclKind::Function && !declaration->origin ? declaration->body : nullptr;
      const Location place = body != nullptr && body->root ? item->locate((*body)[body->root].range) : Location();
      if (place.file == program.root.get() && place.file->text.from(place.begin).starts_with('{')) {
        offsets.insert(offsets.begin(), place.begin + 1);
      }
    }
  }
  return offsets;
}

TEST(Previews, OfAllTestShadersEqualFreshModulesAfterEdits) {
  constexpr std::size_t kMaxEditsPerShader = 3;
  std::size_t editCount = 0;
  std::size_t quickCount = 0;
  for (const std::string& seed : shaderSeeds()) {
    ShaderInput shader = readShaderInput(seed);
    test::EditedUnit edited(shader.options, {{"main", shader.text}});
    spirv::LiveListing live;
    // Inline SPIR-V that fits no grammar is listed as raw words, among which are the numbers of ids.
    if (edited.unit().hasErrors() || writesOwnSpirv(shader.text) ||
        !live.update(edited.unit().program(), shader.compileOptions).listing) {
      continue;
    }
    SCOPED_TRACE(seed);
    const std::vector<std::uint32_t> bodies = findBodies(edited.unit().program());
    for (std::size_t index = 0; index < bodies.size(); index += 1 + bodies.size() / kMaxEditsPerShader) {
      edited.edit("main", bodies[index], bodies[index], "{ int typed = 12345; typed++; }\n");
      edited.unit().update();
      ASSERT_FALSE(edited.unit().hasErrors());
      const Program& program = edited.unit().program();
      const spirv::LiveListing::Result result = live.update(program, shader.compileOptions);
      ASSERT_TRUE(result.listing.has_value());
      EXPECT_EQ(result.listing->text(), listingOf(program, spirv::compile(program, shader.compileOptions).binary));
      ++editCount;
      quickCount += result.functionsGenerated <= 2 ? 1 : 0;
    }
    const Program& program = edited.unit().program();
    shader.compileOptions.optimization = spirv::Optimization::Speed;
    EXPECT_EQ(listingOf(program, spirv::optimizeAndWrite(live.intermediate(), spirv::Optimization::Speed)),
              listingOf(program, spirv::compile(program, shader.compileOptions).binary));
  }
  EXPECT_GT(quickCount, editCount * 3 / 4);
  RecordProperty("edits", static_cast<int>(editCount));
}

}  // namespace
}  // namespace shaderd::fuzz
