// The grammar tables, and our list of newer entries against a current SPIRV-Headers.
#include "spirv/grammar/grammar.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/spirv/compiler.h"

namespace shaderd::spirv {
namespace {

TEST(Grammar, FindsEntriesByNumberNameAndAlias) {
  EXPECT_EQ(findEntry(Op::FAdd)->name(), "FAdd");
  EXPECT_EQ(findByName<Op>("ReportIntersectionNV"), Op::ReportIntersectionKHR);
  EXPECT_EQ(findEntry(Op::ReportIntersectionNV)->name(), "ReportIntersectionKHR");
  EXPECT_EQ(findByName<Dim>("2D"), Dim::Dim2D);
  EXPECT_EQ(findByName<GlslStd450>("FClamp"), GlslStd450::FClamp);
  EXPECT_EQ(findByName<Op>("NoSuchThing"), std::nullopt);
  EXPECT_EQ(findEntry(Kind::Op, Word{9}), nullptr);
}

TEST(Grammar, KnowsInstructionSetsByTheirImportNames) {
  EXPECT_EQ(findInstructionSet("GLSL.std.450"), Kind::GlslStd450);
  EXPECT_EQ(findInstructionSet(""), std::nullopt);
}

/// The kind and number of each row of newer_grammar.txt.
std::set<std::pair<std::string, Word>> readNewerRows() {
  std::set<std::pair<std::string, Word>> rows;
  std::string kind;
  for (const std::string& line :
       test::splitLines(test::readFile(SHADERD_TESTS_DIR "/../spirv/grammar/newer_grammar.txt"))) {
    if (line.starts_with('[')) {
      kind = line.substr(1, line.find(']') - 1);
    } else if (!line.empty() && !line.starts_with('#')) {
      rows.emplace(kind, std::stoul(line, nullptr, 0));
    }
  }
  return rows;
}

/// Ours may be newer still, so it may have more optional operands and more capabilities to choose from.
void expectToAgree(Kind kind, Word value, const std::string& name, const nlohmann::json& theirs) {
  SCOPED_TRACE(name);
  const Entry* ours = findEntry(kind, name);
  ASSERT_NE(ours, nullptr);
  EXPECT_EQ(ours->value, value);
  const nlohmann::json operands = theirs.value("operands", theirs.value("parameters", nlohmann::json::array()));
  ASSERT_GE(ours->operands().size(), operands.size());
  for (std::size_t index = 0; index < operands.size(); ++index) {
    EXPECT_EQ(nameOf(ours->operands()[index].kind), operands[index]["kind"].get<std::string>());
  }
  for (const std::string& capability : theirs.value("capabilities", std::vector<std::string>())) {
    EXPECT_THAT(ours->capabilities(), testing::Contains(findByName<Capability>(capability)));
  }
}

TEST(Grammar, NewerEntriesAgreeWithCurrentHeaders) {
  const std::optional<std::string> path = test::findTool("../headers/include/spirv/unified1/spirv.core.grammar.json");
  if (!path) {
    GTEST_SKIP() << "a current spirv-headers is not installed";
  }
  const nlohmann::json grammar = nlohmann::json::parse(test::readFile(*path));
  const auto rows = readNewerRows();
  std::size_t compared = 0;
  const auto compare = [&](const std::string& kind, Word value, const std::string& name, const nlohmann::json& theirs) {
    if (rows.contains({kind, value})) {
      expectToAgree(findKind(kind).value(), value, name, theirs);
      ++compared;
    }
  };
  for (const nlohmann::json& instruction : grammar["instructions"]) {
    compare("Op", instruction["opcode"], instruction["opname"].get<std::string>().substr(2), instruction);
  }
  for (const nlohmann::json& kind : grammar["operand_kinds"]) {
    for (const nlohmann::json& enumerant : kind.value("enumerants", nlohmann::json::array())) {
      const nlohmann::json& value = enumerant["value"];
      const Word number = value.is_string() ? std::stoul(value.get<std::string>(), nullptr, 0) : value.get<Word>();
      compare(kind["kind"], number, enumerant["enumerant"], enumerant);
    }
  }
  EXPECT_GT(compared, rows.size() * 9 / 10) << "only a few rows may be newer than the headers";
}

}  // namespace
}  // namespace shaderd::spirv
