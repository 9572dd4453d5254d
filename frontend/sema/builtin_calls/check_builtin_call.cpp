// What is checked of a call of a built-in function once its overload is chosen.
#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/builtin_calls/rules.h"
#include "frontend/sema/core/calls.h"

namespace shaderd {
namespace {

/// Zero if there is none.
int firstVersionAfter(builtins::VersionRange range, std::span<const int> versions) {
  const auto next = std::ranges::upper_bound(versions, range.last);
  return range.last == 0 || next == versions.end() ? 0 : *next;
}

/// The clause in the form in which the checker explains it.
Availability availabilityOf(const builtins::Clause& clause) {
  if (clause.hasOnlyStages()) {
    return {.stages = clause.stages};
  }
  if (!clause.apis.empty()) {
    return {.apis = clause.apis};
  }
  return {.desktop = clause.desktop.first,
          .es = clause.es.first,
          .extensions = clause.extensions,
          .removedFromDesktop = firstVersionAfter(clause.desktop, kDesktopVersions),
          .removedFromEs = firstVersionAfter(clause.es, kEsVersions)};
}

/// 65 gives "6.5".
std::string dottedVersion(int version) {
  return std::to_string(version / 10) + "." + std::to_string(version % 10);
}

void reportUnmet(Checker& checker, const builtins::Clause& clause, std::string_view name, SourceRange range) {
  const std::string subject = "'" + std::string(name) + "'";
  if (clause.spirvVersion != 0 || clause.shaderModel != 0) {
    const std::string needs = clause.spirvVersion != 0 ? "SPIR-V " + dottedVersion(clause.spirvVersion)
                                                       : "Shader Model " + dottedVersion(clause.shaderModel);
    checker.rules().requireNewerTarget(name, needs, range);
  } else if (clause.hlslYear != 0) {
    checker.report(diag::kNeedsVersion, range, subject, "HLSL " + std::to_string(clause.hlslYear));
  } else if (checker.require(availabilityOf(clause), range, subject)) {
    checker.report(diag::kNotInVersion, range, subject, "this version");
  }
}

/// Whether the overload may be used here.
bool checkAvailability(Checker& checker, const BuiltinOverload& overload, SourceRange range) {
  for (const builtins::Clause* clause : overload.requirements) {
    if (!clause->holds(checker)) {
      reportUnmet(checker, *clause, overload.name, range);
      return false;
    }
  }
  return true;
}

std::string describeArgument(const BuiltinOverload& overload, std::size_t parameter) {
  return "'" + std::string(overload.row->parameters[parameter].name) + "' of '" + std::string(overload.name) + "'";
}

void checkConstantArguments(Checker& checker, const BuiltinOverload& overload, ExprId call) {
  const std::vector<builtins::RowParameter>& parameters = overload.row->parameters;
  for (std::size_t index = 0; index < std::min(overload.operandCount(), parameters.size()); ++index) {
    const builtins::RowParameter& parameter = parameters[index];
    const Expr argument = checker[checker.body().operand(call, index)];
    if (!parameter.isConstant || argument.constant) {
      continue;
    }
    if (!parameter.dynamicCondition || !builtins::holds(*parameter.dynamicCondition, checker)) {
      checker.report(diag::kNotConstant, argument.range, describeArgument(overload, index));
    }
  }
}

const BuiltinRule* findRuleIn(std::span<const BuiltinRule> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &BuiltinRule::name);
  return found != table.end() ? &*found : nullptr;
}

}  // namespace

ExprId RuleCall::operand(std::size_t index) const {
  const builtins::Term& term = rule.operands[index];
  if (term.kind == builtins::Term::Kind::Result) {
    return call;
  }
  const bool isPassed = term.kind == builtins::Term::Kind::Parameter && term.index < overload.operandCount();
  return isPassed ? checker.body().operand(call, term.index) : ExprId();
}

std::vector<ExprId> RuleCall::operandsFrom(std::size_t index) const {
  const std::span<const ExprId> all = checker.body().operandsOf(checker[call]);
  const std::span<const ExprId> rest = all.subspan(std::min<std::size_t>(rule.operands[index].index, all.size()));
  return {rest.begin(), rest.end()};
}

std::optional<std::int64_t> RuleCall::integer(std::size_t index) const {
  if (rule.operands[index].kind == builtins::Term::Kind::Number) {
    return static_cast<std::int64_t>(rule.operands[index].number);
  }
  const ConstantId constant = operand(index) ? checker[operand(index)].constant : ConstantId();
  if (!constant || checker.constants.isSpecialized(constant)) {
    return std::nullopt;
  }
  return checker.constants.integerValue(constant);
}

std::string RuleCall::subject(std::size_t index) const {
  const builtins::Term& term = rule.operands[index];
  if (term.kind != builtins::Term::Kind::Parameter) {
    return "the result of '" + std::string(overload.name) + "'";
  }
  return describeArgument(overload, term.index);
}

const BuiltinRule* findBuiltinRule(std::string_view name, std::span<const BuiltinRule> languageRules) {
  for (const auto table : {argumentRules, memoryRules, cooperativeRules}) {
    if (const BuiltinRule* rule = findRuleIn(table(), name)) {
      return rule;
    }
  }
  return findRuleIn(languageRules, name);
}

void checkBuiltinCall(Checker& checker, const BuiltinOverload& overload, ExprId call) {
  if (!checkAvailability(checker, overload, checker.rangeOf(call))) {
    return;
  }
  checkConstantArguments(checker, overload, call);
  checker.rules().inspectBuiltinCall(overload, call);
  for (const builtins::Term& term : overload.row->rules) {
    const RuleCall use{checker, overload, call, term};
    const BuiltinRule* rule = findBuiltinRule(term.name, checker.rules().builtinRules());
    if (rule != nullptr && (term.operands.empty() || use.operand(0))) {
      rule->check(use);
    }
  }
}

}  // namespace shaderd
