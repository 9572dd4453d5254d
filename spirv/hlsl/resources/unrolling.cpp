#include "spirv/hlsl/resources/unrolling.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/statements.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kMostPassesOfLoop = 1024;
constexpr std::size_t kMostPassesInModule = 16'384;

struct UnrollingBudget {
  explicit UnrollingBudget(Context& /*context*/) {}

  std::size_t passesLeft = kMostPassesInModule;
};

/// Whether the loop handles resources that are not simply elements of a global array.
bool choosesResources(const Context& context, const Stmt& loop) {
  const Body& body = context.body();
  return std::ranges::any_of(body.expressions, [&](const Expr& expression) {
    if (!loop.range.contains(expression.range) || !holdsResource(context.program.types, expression.type)) {
      return false;
    }
    if (expression.kind == ExprKind::Index) {
      const Expr& array = body[body.operandsOf(expression).front()];
      return array.kind != ExprKind::Global || !context[expression.type].isObject() ||
             context.program[array.declaration()].qualifiers.storage == Storage::Private;
    }
    return expression.kind == ExprKind::Call || expression.kind == ExprKind::Assign ||
           expression.kind == ExprKind::Conditional;
  });
}

const Expr& withoutConversion(const Body& body, ExprId id) {
  return body[id].kind == ExprKind::Convert ? body[body.operand(id)] : body[id];
}

/// The value of an integer constant, or of a local that stands for one.
std::optional<std::int64_t> knownValueOf(const Context& context, ExprId id) {
  const Expr& expression = context.body()[id];
  if (expression.constant) {
    const bool isPlain =
        isInteger(context[expression.type].scalar) && !context.program.constants.isSpecialized(expression.constant);
    return isPlain ? std::optional(context.program.constants.integerValue(expression.constant)) : std::nullopt;
  }
  const Expr& inner = withoutConversion(context.body(), id);
  const Place* local = inner.kind == ExprKind::Local ? &context.activation->locals[inner.detail] : nullptr;
  return local != nullptr && local->value.id && local->kind == Place::Kind::Value ? knownInteger(context, local->value)
                                                                                  : std::nullopt;
}

/// What a loop's step adds to its counter.
std::optional<std::int64_t> strideOf(const Context& context, const Expr& step) {
  const Body& body = context.body();
  if (step.kind == ExprKind::Increment) {
    return step.operation == Operator::PreIncrement || step.operation == Operator::PostIncrement ? 1 : -1;
  }
  if (step.kind != ExprKind::CompoundAssign) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> amount = knownValueOf(context, body.operandsOf(step)[1]);
  const Operator operation = withoutConversion(body, body.operandsOf(step)[2]).operation;
  if (!amount || *amount < INT32_MIN || *amount > INT32_MAX ||
      (operation != Operator::Add && operation != Operator::Subtract)) {
    return std::nullopt;
  }
  return operation == Operator::Add ? *amount : -*amount;
}

bool holds(Operator comparison, std::int64_t counter, std::int64_t limit) {
  switch (comparison) {
    case Operator::Less:
      return counter < limit;
    case Operator::LessEqual:
      return counter <= limit;
    case Operator::Greater:
      return counter > limit;
    case Operator::GreaterEqual:
      return counter >= limit;
    default:
      return (counter == limit) == (comparison == Operator::Equal);
  }
}

struct Passes {
  LocalId counter;
  std::int64_t stride = 0;
  std::vector<std::int64_t> values;
};

/// For a loop like `for (int i = 0; i < 4; ++i)`, whose counter only the step writes.
std::optional<Passes> passesOf(const Context& context, const Stmt& loop) {
  const Body& body = context.body();
  const Expr& test = body[loop.expression];
  const std::optional<std::int64_t> stride = strideOf(context, body[loop.step]);
  if (test.kind != ExprKind::Binary || !isComparison(test.operation) || !stride) {
    return std::nullopt;
  }
  const Expr& tested = withoutConversion(body, body.operand(loop.expression));
  const auto isCounter = [&](const Expr& use) { return use.kind == ExprKind::Local && use.detail == tested.detail; };
  const auto writesCounter = [&](const Expr& use) { return isCounter(use) && use.flags.has(ExprFlag::Written); };
  if (!isCounter(tested) || !isCounter(body[body.operand(loop.step)]) ||
      std::ranges::count_if(body.expressions, writesCounter) != 1) {
    return std::nullopt;
  }
  // A counter that is declared further out could come back to the loop with another value.
  const Local& counter = body[tested.local()];
  const bool isOwn =
      counter.initializer && counter.qualifiers.storage == Storage::None && loop.range.contains(counter.nameRange);
  const std::optional<std::int64_t> first = isOwn ? knownValueOf(context, counter.initializer) : std::nullopt;
  const std::optional<std::int64_t> limit = knownValueOf(context, body.operand(loop.expression, 1));
  if (!first || !limit || !context[counter.type].isScalar() || *first > INT32_MAX || *first < 0) {
    return std::nullopt;
  }
  Passes passes{tested.local(), *stride};
  const bool isSignedTest =
      isSigned(context[body[body.operand(loop.expression)].type].scalar) && isSigned(context[counter.type].scalar);
  std::int64_t value = *first;
  for (; holds(test.operation, value, *limit); value += *stride) {
    if (passes.values.size() == kMostPassesOfLoop) {
      return std::nullopt;
    }
    passes.values.push_back(value);
  }
  return value >= 0 || isSignedTest ? std::optional(passes) : std::nullopt;
}

bool hasStatement(const Body& body, const Stmt& loop, StmtKind kind) {
  return std::ranges::any_of(body.statements,
                             [&](const Stmt& inner) { return inner.kind == kind && loop.range.contains(inner.range); });
}

}  // namespace

bool unrollForResources(Context& context, const Stmt& loop) {
  if (loop.kind != StmtKind::Loop || !loop.expression || !loop.step || loop.otherwise ||
      context.program.findAttribute(loop.annotations, "unroll") == nullptr || !choosesResources(context, loop)) {
    return false;
  }
  const std::optional<Passes> passes = passesOf(context, loop);
  std::size_t& passesLeft = context.extension<UnrollingBudget>().passesLeft;
  if (!passes || passes->values.size() > passesLeft) {
    return false;
  }
  passesLeft -= passes->values.size();
  const ScopedValue folding(context.activation->foldsBranches, true);
  const Place variable = localPlace(context, passes->counter);
  const bool hasBreak = hasStatement(context.body(), loop, StmtKind::Break);
  const bool hasContinue = hasStatement(context.body(), loop, StmtKind::Continue);
  if (hasBreak) {
    context.constructs[openRegion(context)].takesBreak = true;
  }
  for (std::size_t pass = 0; pass < passes->values.size() && context.function->isInBlock(); ++pass) {
    const Value counter = integerConstant(context, variable.type, passes->values[pass]);
    context.activation->locals[passes->counter.index()] = Place::of(counter);
    if (hasContinue) {
      context.constructs[openRegion(context)].takesContinue = true;
    }
    lowerStatement(context, loop.body);
    if (hasContinue) {
      closeConstruct(context);
    }
    // In older HLSL the counter lives on after the loop.
    if (context.function->isInBlock()) {
      store(context, variable, integerConstant(context, variable.type, passes->values[pass] + passes->stride));
    }
  }
  if (hasBreak) {
    closeConstruct(context);
  }
  context.activation->locals[passes->counter.index()] = variable;
  return true;
}

}  // namespace shaderd::spirv
