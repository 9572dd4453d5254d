#include "frontend/sema/hlsl/declarations/operator_functions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

/// An operator that can be overloaded, and how many parameters it takes besides its object.
struct OverloadableOperator {
  std::string_view spelling;
  std::uint32_t fewest = 1;
  std::uint32_t most = 1;
};

constexpr std::array<OverloadableOperator, 23> kOverloadableOperators{{
    {"+", 0, 1},
    {"-", 0, 1},
    {"!", 0, 0},
    {"~", 0, 0},
    {"*", 0, 1},
    {"/"},
    {"%"},
    {"&", 0, 1},
    {"|"},
    {"^"},
    {"<<"},
    {">>"},
    {"<"},
    {">"},
    {"<="},
    {">="},
    {"=="},
    {"!="},
    {"&&"},
    {"||"},
    {","},
    {"[]"},
    {"()", 0, UINT32_MAX},
}};

/// What follows "operator" in an operator function's name.
std::optional<std::string_view> operatorOf(std::string_view name) {
  constexpr std::string_view kPrefix = "operator";
  if (!name.starts_with(kPrefix)) {
    return std::nullopt;
  }
  name.remove_prefix(kPrefix.size());
  const bool isIdentifier =
      !name.empty() && (std::isalnum(static_cast<unsigned char>(name.front())) != 0 || name.front() == '_');
  return isIdentifier ? std::nullopt : std::optional(name);
}

}  // namespace

void checkOperatorName(Checker& checker, const syntax::Decl& source, bool isMethod) {
  const syntax::Identifier& name = checker.syntax()[source.declarators].front().name;
  const std::optional<std::string_view> spelling = operatorOf(checker.names[name.name]);
  if (!spelling || !requireYear(checker, 2021, name.range, "overloading an operator")) {
    return;
  }
  const auto row = std::ranges::find(kOverloadableOperators, *spelling, &OverloadableOperator::spelling);
  if (row == kOverloadableOperators.end()) {
    checker.report(diag::kHlslOperatorNotOverloadable, name.range,
                   spelling->empty() ? "a conversion" : "'" + checker.names[name.name] + "'");
  } else if (!isMethod) {
    checker.report(diag::kHlslOperatorNotMember, name.range, name.name);
  } else if (source.members.count < row->fewest || source.members.count > row->most) {
    checker.report(diag::kHlslOperatorArity, name.range, name.name, source.members.count);
  }
}

}  // namespace shaderd::hlsl
