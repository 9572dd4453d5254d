// Every name in the tables' rules and lowerings must mean something, even in a row that no test shader calls.
#include <gtest/gtest.h>

#include "frontend/builtins/rows/table.h"
#include "frontend/sema/builtin_calls/rules.h"
#include "frontend/sema/glsl/expressions/builtin_calls.h"
#include "frontend/sema/hlsl/library/call_rules.h"
#include "spirv/builtins/instructions.h"
#include "spirv/builtins/routines.h"

namespace shaderd::spirv {
namespace {

void expectKnownNames(const builtins::Term& term, Language language) {
  using TermKind = builtins::Term::Kind;
  if (term.kind == TermKind::Routine) {
    EXPECT_NE(findRoutine(term.name, language), nullptr) << "no routine " << term.name;
  }
  for (const std::string_view name : term.names) {
    if (term.kind == TermKind::Instruction) {
      EXPECT_TRUE(name == "_" || findInstruction(name)) << "no instruction " << name;
    } else {
      const std::optional<Kind> kind = findKind(term.name);
      EXPECT_TRUE(kind && findEntry(*kind, name) != nullptr) << "no enumerant " << term.name << "." << name;
    }
  }
  for (const builtins::Term& operand : term.operands) {
    expectKnownNames(operand, language);
  }
}

class BuiltinLowerings : public testing::TestWithParam<Language> {};

TEST_P(BuiltinLowerings, NameOnlyWhatExists) {
  builtins::Table& table = builtins::Table::of(GetParam());
  const auto ownRules = GetParam() == Language::Glsl ? glsl::builtinRules() : hlsl::builtinRules();
  for (const std::string_view name : table.names()) {
    SCOPED_TRACE(name);
    for (const builtins::Row& row : table.rowsNamed(name)) {
      for (const builtins::Term& rule : row.rules) {
        EXPECT_NE(findBuiltinRule(rule.name, ownRules), nullptr) << "no rule " << rule.name;
      }
      for (const builtins::Term& step : row.steps) {
        expectKnownNames(step, GetParam());
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Languages, BuiltinLowerings, testing::Values(Language::Glsl, Language::Hlsl));

}  // namespace
}  // namespace shaderd::spirv
