// The rules that rows name after `where`. Each checks one thing of a call whose overload is chosen.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "frontend/builtins/rows/row.h"
#include "frontend/sema/checker.h"

namespace shaderd {

/// One use of a rule in one call. Indices count the rule's operands.
struct RuleCall {
  Checker& checker;
  const BuiltinOverload& overload;
  ExprId call;
  const builtins::Term& rule;

  /// The argument for a parameter, or the call for `result`. No id if the parameter is absent.
  ExprId operand(std::size_t index) const;
  /// The arguments for a variadic parameter.
  std::vector<ExprId> operandsFrom(std::size_t index) const;
  const Type& type(std::size_t index) const { return checker.typeOf(operand(index)); }
  /// A number of the row, or the value of an integer argument that is a plain constant.
  std::optional<std::int64_t> integer(std::size_t index) const;
  /// "'offset' of 'textureOffset'", for a message.
  std::string subject(std::size_t index) const;

  /// Reports at an operand, whose `subject` is the message's first argument.
  template <typename... Arguments>
  Diagnostic& report(const DiagnosticKind& kind, std::size_t index, const Arguments&... arguments) const {
    return checker.report(kind, checker.rangeOf(operand(index) ? operand(index) : call), subject(index), arguments...);
  }
};

struct BuiltinRule {
  std::string_view name;
  /// Not called if the first operand is an absent parameter.
  void (*check)(const RuleCall& call);
};

/// Among the common rules and a language's own. Null if there is no such rule.
const BuiltinRule* findBuiltinRule(std::string_view name, std::span<const BuiltinRule> languageRules);

// The common tables, one per file.

std::span<const BuiltinRule> argumentRules();
std::span<const BuiltinRule> memoryRules();
std::span<const BuiltinRule> cooperativeRules();

}  // namespace shaderd
