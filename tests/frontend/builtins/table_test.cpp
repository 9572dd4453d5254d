// The tables of built-in functions: the ones that ship, and the reading of their notation.
#include "frontend/builtins/rows/table.h"

#include <gmock/gmock.h>

#include <utility>

#include "frontend/builtins/signatures.h"

namespace shaderd::builtins {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ShippedTable : public testing::TestWithParam<std::pair<Language, const Outline*>> {};

TEST_P(ShippedTable, HasOnlyWellFormedAndDocumentedRows) {
  Table table(GetParam().first, *GetParam().second);
  for (const std::string_view name : table.names()) {
    for (const Row& row : table.rowsNamed(name)) {
      EXPECT_EQ(row.name, name);
      EXPECT_TRUE(row.documentation.ends_with('.')) << name << " needs a sentence";
    }
  }
  for (const std::string& error : table.errors()) {
    ADD_FAILURE() << error;
  }
}

INSTANTIATE_TEST_SUITE_P(Languages, ShippedTable,
                         testing::Values(std::pair(Language::Glsl, &kGlslOutline),
                                         std::pair(Language::Hlsl, &kHlslOutline),
                                         std::pair(Language::Hlsl, &kEffectsOutline)));

std::vector<std::string> errorsIn(std::string_view text) {
  OutlineBuilder outline;
  outline.add(text);
  Table table(Language::Glsl, outline.finish());
  for (const std::string_view name : table.names()) {
    EXPECT_THAT(table.rowsNamed(name), IsEmpty());
  }
  return table.errors();
}

TEST(BuiltinTable, ParsesOnlyTheRowsOfTheNamesThatAreUsed) {
  Table table(Language::Glsl, kGlslOutline);
  EXPECT_TRUE(table.hasFunction("texture"));
  EXPECT_FALSE(table.hasFunction("textures"));
  EXPECT_EQ(table.parsedRowCount(), 0);

  EXPECT_EQ(table.rowsNamed("sin").size(), 1);
  table.rowsNamed("sin");
  EXPECT_EQ(table.parsedRowCount(), 1);
}

TEST(BuiltinTable, RowsShareTheSectionAndSentenceAboveThem) {
  OutlineBuilder outline;
  outline.add(
      "[glsl 400 | GL_A | GL_B, fragment]\n"
      "/// Does it.\n"
      "float f(float x) => Sin\n"
      "float f(int x,\n"
      "        out float y?) [vulkan] => Cos\n");
  Table table(Language::Glsl, outline.finish());
  const std::span<const Row> rows = table.rowsNamed("f");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(describeRow(rows[1]), "float f(int x, [out float y])");
  EXPECT_EQ(rows[1].documentation, "Does it.");
  ASSERT_EQ(rows[1].condition.size(), 3);
  EXPECT_EQ(rows[1].condition[0].extensions, "GL_A GL_B");
  EXPECT_TRUE(rows[1].condition[1].hasOnlyStages());
}

TEST(BuiltinTable, DescribesAFunctionOfImagesForEachKind) {
  const Program program{};
  const std::span<const Row> rows = Table::of(Language::Glsl).rowsNamed("textureLod");
  EXPECT_THAT(describeForms(program, rows[0]),
              testing::Contains("gvec4 textureLod(gsampler2DArray sampler, vec3 P, float lod)"));
  EXPECT_THAT(describeForms(program, rows[1]),
              testing::Contains("float textureLod(sampler2DShadow sampler, vec3 P, float lod)"));
}

TEST(BuiltinTable, SaysWhatIsWrongWithARow) {
  EXPECT_THAT(errorsIn("float f(float x) Sin"), ElementsAre(HasSubstr("expected '=>'")));
  EXPECT_THAT(errorsIn("[glsl 400 | nowhere]\nvoid f() => OpNop"), ElementsAre(HasSubstr("unknown condition")));
  EXPECT_THAT(errorsIn("void f(float x) => x = 1"), ElementsAre(HasSubstr("can be written")));
  EXPECT_THAT(errorsIn("set Loop = Loop\nvoid f(Loop x) => OpNop"), ElementsAre(HasSubstr("refers to itself")));
  EXPECT_THAT(errorsIn("condition bad = nowhere\nvoid f() [bad] => OpNop\nvoid g() [bad] => OpNop"),
              ElementsAre(HasSubstr("void f()"), HasSubstr("void g()")));
}

}  // namespace
}  // namespace shaderd::builtins
