#include "frontend/sema/glsl/expressions/builtin_calls.h"

#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/builtins.h"
#include "frontend/sema/glsl/facts.h"

namespace shaderd::glsl {
namespace {

/// How many calls of a function the current body has so far, this one included.
std::ptrdiff_t countCalls(const Checker& checker, std::string_view prefix) {
  return std::ranges::count_if(checker.body().builtinCalls,
                               [&](const BuiltinCall& call) { return call.overload->name.starts_with(prefix); });
}

/// The critical section begins once and then ends once.
void checkInterlockOrder(const RuleCall& call) {
  const bool isEnd = call.overload.name.starts_with("end");
  const std::ptrdiff_t begins = countCalls(call.checker, "beginInvocationInterlock");
  const std::ptrdiff_t ends = countCalls(call.checker, "endInvocationInterlock");
  recordFact(call.checker, fact::kInterlock, {}, call.checker.rangeOf(call.call));
  std::string_view obstacle;
  if ((isEnd ? ends : begins) > 1) {
    obstacle = "more than once";
  } else if (isEnd && begins == 0) {
    obstacle = "before the critical section begins";
  } else if (!isEnd && ends != 0) {
    obstacle = "after the critical section ends";
  }
  if (!obstacle.empty()) {
    call.checker.report(diag::kMisplacedBuiltinCall, call.checker.rangeOf(call.call), call.overload.name, obstacle);
  }
}

/// `ftransform` is the product of two of the compatibility profile's variables, and the call turns into that.
void becomeFixedTransform(const RuleCall& call) {
  Checker& checker = call.checker;
  const Expr original = checker[call.call];
  const auto use = [&](std::string_view variable) {
    return checker.rules().findBuiltinValue(checker.names.intern(variable), {original.range.end, original.range.end});
  };
  const ExprId matrix = use("gl_ModelViewProjectionMatrix");
  const ExprId vertex = use("gl_Vertex");
  if (matrix && vertex && !checker.isError(matrix) && !checker.isError(vertex)) {
    const Expr product{.kind = ExprKind::Binary,
                       .operation = Operator::MatrixMultiply,
                       .type = original.type,
                       .range = original.range};
    const Expr added = checker[checker.add(product, {matrix, vertex})];
    checker.edit(call.call) = added;
  }
}

/// Leaves to the rules of the unit whether a variable of the storage has the location.
void noteLocationUse(const RuleCall& call) {
  if (const std::optional<std::int64_t> location = call.integer(0)) {
    const Name text = call.checker.names.intern(call.rule.name);
    call.checker.addFact({.text = text, .value = *location}, call.checker.rangeOf(call.operand(0)));
  }
}

constexpr auto kGlslRules = std::to_array<BuiltinRule>({
    {"interlockOrder", checkInterlockOrder},
    {"becomesFixedTransform", becomeFixedTransform},
    {"rayPayload", noteLocationUse},
    {"callableData", noteLocationUse},
    {"hitObjectAttributes", noteLocationUse},
});

}  // namespace

std::span<const BuiltinRule> builtinRules() {
  return kGlslRules;
}

void setResultPrecision(Checker& checker, const BuiltinOverload& overload, ExprId call) {
  const Precision fixed = overload.row->precision;
  if (fixed == Precision::High || (fixed != Precision::None && checker.version().isEs())) {
    checker.edit(call).precision = fixed;
  } else if (overload.bindings.image && overload.operandType(0) == overload.bindings.image) {
    checker.edit(call).precision = checker[checker.body().operand(call)].precision;
  }
}

}  // namespace shaderd::glsl
