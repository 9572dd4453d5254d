#include "frontend/sema/hlsl/validation/events.h"

#include <algorithm>
#include <span>
#include <unordered_set>
#include <vector>
#include "frontend/sema/core/expressions.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

bool isUse(const Fact& fact) {
  return fact.kind == Fact::Kind::Validation && fact.value == static_cast<std::int64_t>(Event::Use);
}

/// Most uses repeat one just before them. Leaving those out keeps an edit from changing the item's facts.
bool isRecentlyUsed(Checker& checker, DeclId variable) {
  constexpr std::size_t kRecentFacts = 64;
  const std::span<const Fact> facts = checker.builder.item().facts;
  return std::ranges::any_of(facts.last(std::min(facts.size(), kRecentFacts)), [&](const Fact& fact) {
    return fact.subject == variable && isUse(fact) && fact.function == checker.context.function->canonical() &&
           (fact.liveness <= checker.context.liveness ||
            (checker.context.mayHaveReturned && fact.liveness == Liveness::Conditional));
  });
}

}  // namespace

void noteEvent(Checker& checker, Event event, std::string_view text, SourceRange range, DeclId subject) {
  if (!checker.options().targetsSpirv() && checker.context.liveness != Liveness::Dead) {
    checker.addFact({.kind = Fact::Kind::Validation,
                     .subject = subject,
                     .text = text.empty() ? Name() : checker.names.intern(text),
                     .value = static_cast<std::int64_t>(event)},
                    range);
  }
}

void noteUse(Checker& checker, ExprId expression) {
  const Body& body = checker.body();
  const Expr& use = body[expression];
  // A member of a `cbuffer` has the buffer as an operand that the source does not spell out.
  const Expr& root = use.kind == ExprKind::Member ? body[body.operand(expression)] : use;
  if (root.kind != ExprKind::Global || root.constant || checker.options().targetsSpirv() ||
      checker.context.function == nullptr) {
    return;
  }
  const Decl& variable = checker.declaration(root.declaration());
  const Type& type = checker.types[checker.types.innermost(root.type)];
  const bool isBound = (type.isObject() || type.isBlock()) && variable.qualifiers.storage != Storage::Private;
  if ((isBound || variable.qualifiers.storage == Storage::Workgroup) && !isRecentlyUsed(checker, variable.id)) {
    noteEvent(checker, Event::Use, {}, use.range, variable.id);
  }
}

void forgetUnreadSharedMemory(Checker& checker) {
  const DeclId function = checker.context.function->canonical();
  const auto isSharedUse = [&](const Fact& fact) {
    return isUse(fact) && fact.function == function &&
           checker.declaration(fact.subject).qualifiers.storage == Storage::Workgroup;
  };
  std::vector<Fact>& facts = checker.builder.item().facts;
  const auto own = std::find_if(facts.rbegin(), facts.rend(), [&](const Fact& fact) {
                     return fact.function != function && !fact.site.anchor;
                   }).base();
  if (std::none_of(own, facts.end(), isSharedUse)) {
    return;
  }
  std::unordered_set<DeclId> read;
  for (const Expr& expression : checker.body().expressions) {
    if (expression.kind == ExprKind::Global && !expression.flags.has(ExprFlag::Overwritten)) {
      read.insert(expression.declaration());
    }
  }
  facts.erase(std::remove_if(own, facts.end(),
                             [&](const Fact& fact) { return isSharedUse(fact) && !read.contains(fact.subject); }),
              facts.end());
}

void noteEndlessUnrolling(Checker& checker, StmtId loop, SourceRange range) {
  const Stmt& statement = checker.body()[loop];
  if (statement.kind != StmtKind::Loop || !statement.annotations || !statement.expression) {
    return;
  }
  const Attribute* unroll = checker.program.findAttribute(statement.annotations, "unroll");
  if (unroll != nullptr && unroll->arguments.empty() && comesFromOutside(checker, statement.expression)) {
    // A `break` may yet bound the loop.
    const ScopedValue liveness(checker.context.liveness, std::max(checker.context.liveness, Liveness::Conditional));
    noteEvent(checker, Event::Fault, "'[unroll]' needs a count, since this loop's bound is known only at run time",
              range);
  }
}

bool isEntryParameter(const Checker& checker, const Expr& expression) {
  const Decl* function = checker.context.function;
  return expression.kind == ExprKind::Local && function != nullptr && expression.detail < function->parameters.size() &&
         (checker.builder.namesEntryPoint(function->name) ||
          checker.program.findAttribute(function->qualifiers.annotations, "shader") != nullptr);
}

std::optional<bool> isFlatInput(Checker& checker, ExprId value) {
  if (!isEntryParameter(checker, checker[checker.body().rootOf(value)])) {
    return std::nullopt;
  }
  return qualifiersOf(checker, value).has(Qualifier::Flat) || !isFloat(checker.typeOf(value).scalar);
}

bool comesFromOutside(Checker& checker, ExprId value) {
  constexpr Flags<ExprKind> kComputations{ExprKind::Member,      ExprKind::Swizzle, ExprKind::Index,
                                          ExprKind::Dereference, ExprKind::Convert, ExprKind::Unary,
                                          ExprKind::Construct,   ExprKind::Binary};
  std::vector<ExprId> pending{value};
  while (!pending.empty()) {
    const Expr expression = checker[pending.back()];
    pending.pop_back();
    if (expression.constant || isLogical(expression.operation)) {
      continue;
    }
    if (isEntryParameter(checker, expression) ||
        (expression.kind == ExprKind::Global &&
         checker.declaration(expression.declaration()).qualifiers.storage == Storage::Uniform)) {
      return true;
    }
    if (kComputations.has(expression.kind)) {
      const std::span<const ExprId> operands = checker.body().operandsOf(expression);
      pending.insert(pending.end(), operands.begin(), operands.end());
    }
  }
  return false;
}

}  // namespace shaderd::hlsl
