// GLSL's tables agree with each other and with the manual.
#include <gmock/gmock.h>

#include <cstdlib>
#include <string>

#include "frontend/builtins/extensions.h"
#include "frontend/sema/glsl/tables/keywords.h"
#include "frontend/sema/glsl/tables/layout_qualifiers.h"
#include "frontend/sema/glsl/tables/type_names.h"
#include "frontend/sema/glsl/tables/variables.h"
#include "frontend/support/words.h"
#include "tests/support/files.h"

namespace shaderd::glsl {
namespace {

void expectKnownExtensions(std::string_view extensions, std::string_view owner) {
  while (!extensions.empty()) {
    const std::string_view name = takeWord(extensions);
    EXPECT_NE(findExtension(name), nullptr) << owner << " names " << name;
  }
}

std::string extensionTable() {
  std::string table = "| Extension | Desktop | ES | glslang | Also switches |\n|---|---|---|---|---|\n";
  for (const Extension& extension : allExtensions()) {
    table += "| " + std::string(extension.name) + " | " + (extension.desktop != 0 ? "yes" : "") + " | " +
             (extension.es != 0 ? "yes" : "") + " | " + (extension.isInGlslang ? "yes" : "") + " | " +
             std::string(extension.implies) + " |\n";
  }
  return table;
}

TEST(GlslTables, NameOnlyKnownExtensions) {
  for (const Extension& extension : allExtensions()) {
    expectKnownExtensions(extension.implies, extension.name);
  }
  for (const Keyword& keyword : allKeywords()) {
    expectKnownExtensions(keyword.availability.extensions, keyword.word);
  }
  for (const LayoutQualifier& qualifier : allLayoutQualifiers()) {
    expectKnownExtensions(qualifier.availability.extensions, qualifier.name);
  }
  for (const BuiltinVariable* variable : allBuiltinVariables()) {
    expectKnownExtensions(variable->availability.extensions, variable->name);
  }
  for (const BuiltinConstant& constant : allBuiltinConstants()) {
    expectKnownExtensions(constant.availability.extensions, constant.name);
  }
}

TEST(GlslTables, FindEveryTypeThatTheyList) {
  const Tables tables;
  for (const std::string& name : allBuiltinTypeNames()) {
    const BuiltinType builtin = findBuiltinTypeName(tables, name);
    EXPECT_TRUE(builtin.type) << name;
    for (const Availability* condition : builtin.conditions) {
      expectKnownExtensions(condition != nullptr ? condition->extensions : "", name);
    }
  }
  EXPECT_FALSE(findBuiltinTypeName(tables, "isampler2DShadow").type);
  EXPECT_FALSE(findBuiltinTypeName(tables, "imat2").type);
}

TEST(GlslTables, DeclareVariablesInWordsThatTheyKnow) {
  const Tables tables;
  for (const BuiltinVariable* variable : allBuiltinVariables()) {
    std::string_view rest = variable->declaration;
    while (rest.find(' ') != std::string_view::npos) {
      EXPECT_NE(findKeyword(takeWord(rest)), nullptr) << variable->name;
    }
    const std::string_view type = rest.substr(0, rest.find('['));
    EXPECT_TRUE(findBuiltinBlock(type) != nullptr || findBuiltinTypeName(tables, type).type) << variable->name;
  }
}

TEST(GlslTables, KeepTheRowsOfALayoutQualifierTogether) {
  for (const LayoutQualifier& qualifier : allLayoutQualifiers()) {
    const std::span<const LayoutQualifier> rows = findLayoutQualifier(qualifier.name);
    EXPECT_TRUE(&qualifier >= &rows.front() && &qualifier <= &rows.back()) << qualifier.name;
  }
}

/// With SHADERD_UPDATE set, this rewrites the table.
TEST(GlslTables, AreListedInTheManual) {
  const std::filesystem::path path = std::filesystem::path(SHADERD_TESTS_DIR) / "../docs/glsl-extensions.md";
  const std::string manual = test::readFile(path);
  const std::size_t start = manual.find("| Extension | Desktop |");
  ASSERT_NE(start, std::string::npos);
  if (std::getenv("SHADERD_UPDATE") != nullptr) {
    test::writeFile(path, manual.substr(0, start) + extensionTable());
  }
  EXPECT_EQ(test::readFile(path).substr(start), extensionTable());
}

}  // namespace
}  // namespace shaderd::glsl
