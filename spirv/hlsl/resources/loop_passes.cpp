#include "spirv/hlsl/resources/loop_passes.h"

#include <algorithm>

#include "spirv/lower/code/offset_sources.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kMostPassesOfLoop = 1024;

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
  if (context.offsetSources != nullptr && isInteger(context[expression.type].scalar)) {
    if (const ConstantId value = context.offsetSources->valueOf(id)) {
      return context.program.constants.integerValue(value);
    }
  }
  const Expr& inner = withoutConversion(context.body(), id);
  const Place* local = inner.kind == ExprKind::Local ? &context.activation->locals[inner.detail] : nullptr;
  return local != nullptr && local->value.id && local->kind == Place::Kind::Value ? knownInteger(context, local->value)
                                                                                  : std::nullopt;
}

bool isUseOf(const Expr& use, LocalId local) {
  return use.kind == ExprKind::Local && use.local() == local;
}

/// What `++i`, `i += 2` or `i = i + 2` adds to the counter.
std::optional<std::int64_t> strideOf(const Context& context, const Expr& step, LocalId counter) {
  const Body& body = context.body();
  const std::span<const ExprId> operands = body.operandsOf(step);
  if (operands.empty() || !isUseOf(body[operands[0]], counter)) {
    return std::nullopt;
  }
  if (step.kind == ExprKind::Increment) {
    return step.operation == Operator::PreIncrement || step.operation == Operator::PostIncrement ? 1 : -1;
  }
  if (step.kind != ExprKind::CompoundAssign && step.kind != ExprKind::Assign) {
    return std::nullopt;
  }
  const Expr& sum = withoutConversion(body, operands.back());
  if (sum.kind != ExprKind::Binary || (sum.operation != Operator::Add && sum.operation != Operator::Subtract)) {
    return std::nullopt;
  }
  const bool isCompound = step.kind == ExprKind::CompoundAssign;
  const std::optional<std::int64_t> amount = knownValueOf(context, isCompound ? operands[1] : body.operandsOf(sum)[1]);
  const bool addsToCounter = isCompound || isUseOf(withoutConversion(body, body.operandsOf(sum)[0]), counter);
  if (!amount || *amount < INT32_MIN || *amount > INT32_MAX || !addsToCounter) {
    return std::nullopt;
  }
  return sum.operation == Operator::Add ? *amount : -*amount;
}

/// Those before the loop in its block, the last of which are the first clause of its `for`.
std::span<const StmtId> statementsBefore(const Body& body, const Stmt& loop) {
  for (const Stmt& block : body.statements) {
    const std::span<const StmtId> children =
        block.kind == StmtKind::Block ? body.childrenOf(block) : std::span<const StmtId>();
    const auto found = std::ranges::find_if(children, [&](StmtId child) { return &body[child] == &loop; });
    if (found != children.end()) {
      return {children.begin(), found};
    }
  }
  return {};
}

bool endsInDeclarationOf(const Body& body, std::span<const StmtId> statements, LocalId local) {
  for (auto id = statements.rbegin(); id != statements.rend() && body[*id].kind == StmtKind::Declare; ++id) {
    if (body[*id].local == local) {
      return true;
    }
  }
  return false;
}

/// Nothing unless the loop sets the counter each time that it starts, and only its step changes it then.
std::optional<std::int64_t> firstValueOf(const Context& context, const Stmt& loop, LocalId id) {
  const Body& body = context.body();
  const Local& counter = body[id];
  const std::span<const StmtId> before = statementsBefore(body, loop);
  const bool followsExpression = !before.empty() && body[before.back()].kind == StmtKind::Expression;
  const ExprId initialization = followsExpression ? body[before.back()].expression : ExprId();
  const bool isAssigned = initialization && body[initialization].kind == ExprKind::Assign &&
                          isUseOf(body[body.operand(initialization)], id);
  const bool isOwn =
      counter.initializer && loop.range.contains(counter.nameRange) && endsInDeclarationOf(body, before, id);
  std::size_t writeCount = 0;
  for (std::size_t index = isAssigned ? initialization.index() : 0; index < body.expressions.size(); ++index) {
    const Expr& use = body[ExprId(index)];
    writeCount += isUseOf(use, id) && use.flags.has(ExprFlag::Written) && loop.range.contains(use.range) ? 1 : 0;
  }
  if (writeCount != 1 || counter.qualifiers.storage != Storage::None || !(isAssigned || isOwn)) {
    return std::nullopt;
  }
  return knownValueOf(context, isAssigned ? body.operand(initialization, 1) : counter.initializer);
}

bool holds(Operator comparison, std::int64_t left, std::int64_t right) {
  switch (comparison) {
    case Operator::Less:
      return left < right;
    case Operator::LessEqual:
      return left <= right;
    case Operator::Greater:
      return left > right;
    case Operator::GreaterEqual:
      return left >= right;
    default:
      return (left == right) == (comparison == Operator::Equal);
  }
}

}  // namespace

std::optional<Passes> passesOf(const Context& context, const Stmt& loop) {
  const Body& body = context.body();
  const Expr& test = body[loop.expression];
  const std::span<const ExprId> stepped = body.operandsOf(body[loop.step]);
  if (test.kind != ExprKind::Binary || !isComparison(test.operation) || stepped.empty() ||
      body[stepped.front()].kind != ExprKind::Local) {
    return std::nullopt;
  }
  const LocalId counter = body[stepped.front()].local();
  const std::span<const ExprId> sides = body.operandsOf(test);
  const bool isOnLeft = isUseOf(withoutConversion(body, sides[0]), counter);
  if (!isOnLeft && !isUseOf(withoutConversion(body, sides[1]), counter)) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> first = firstValueOf(context, loop, counter);
  const std::optional<std::int64_t> stride = strideOf(context, body[loop.step], counter);
  const std::optional<std::int64_t> limit = knownValueOf(context, sides[isOnLeft ? 1 : 0]);
  const Type& type = context[body[counter].type];
  const bool isSignedTest = isSigned(context[body[sides[0]].type].scalar) && isSigned(type.scalar);
  if (!first || !stride || !limit || !type.isScalar() || *first > INT32_MAX ||
      *first < (isSignedTest ? INT32_MIN : 0)) {
    return std::nullopt;
  }
  Passes passes{counter, *stride};
  std::int64_t value = *first;
  for (; isOnLeft ? holds(test.operation, value, *limit) : holds(test.operation, *limit, value); value += *stride) {
    if (passes.values.size() == kMostPassesOfLoop) {
      return std::nullopt;
    }
    passes.values.push_back(value);
  }
  return value >= 0 || isSignedTest ? std::optional(passes) : std::nullopt;
}

}  // namespace shaderd::spirv
