// Rules on the values of arguments, and on where a call may stand.
#include <algorithm>
#include <array>
#include <bit>

#include "frontend/diagnostics/codes/builtins.h"
#include "frontend/sema/builtin_calls/rules.h"
#include "frontend/sema/core/expressions.h"

namespace shaderd {
namespace {

void checkComponentsInRange(const RuleCall& call, std::int64_t low, std::int64_t high) {
  const ConstantId constant = call.checker[call.operand(0)].constant;
  if (!constant || call.checker.constants.isSpecialized(constant)) {
    return;
  }
  for (const Component component : call.checker.constants[constant].components) {
    if (component.asSigned() < low || component.asSigned() > high) {
      call.report(diag::kArgumentOutOfRange, 0, low, high, component.asSigned());
      return;
    }
  }
}

void checkRange(const RuleCall& call) {
  checkComponentsInRange(call, call.integer(1).value_or(0), call.integer(2).value_or(0));
}

/// The values of `gl_MinProgramTexelOffset` and `gl_MaxProgramTexelOffset`.
void checkTexelOffset(const RuleCall& call) {
  checkComponentsInRange(call, -8, 7);
}

void checkPowerOfTwo(const RuleCall& call) {
  const std::optional<std::int64_t> value = call.integer(0);
  if (value && (*value < 1 || !std::has_single_bit(static_cast<std::uint64_t>(*value)))) {
    call.report(diag::kArgumentNotPowerOfTwo, 0, *value);
  }
}

bool isFieldOfStruct(const Checker& checker, ExprId place) {
  while (checker[place].kind == ExprKind::Index) {
    place = checker.body().operand(place);
  }
  return checker[place].kind == ExprKind::Member && !checker.typeOf(checker.body().operand(place)).isBlock();
}

void checkInterpolant(const RuleCall& call) {
  Checker& checker = call.checker;
  const ExprId argument = call.operand(0);
  if (!checker[argument].isPlace() || qualifiersOf(checker, argument).storage != Storage::Input) {
    call.report(diag::kArgumentMustBe, 0, "an input variable, or a part of one");
    return;
  }
  if (checker.version().isEs() && isFieldOfStruct(checker, argument)) {
    call.report(diag::kArgumentMustBe, 0, "an input variable or a member of an input block, not a field of a struct");
  }
  // Components may be selected from desktop GLSL 4.40 on, and never in ES.
  const ExprKind kind = checker[argument].kind;
  const bool isComponent = kind == ExprKind::Swizzle ||
                           (kind == ExprKind::Index && checker.typeOf(checker.body().operand(argument)).isVector());
  if (isComponent && !checker.version().atLeast(440, 0)) {
    call.report(diag::kArgumentMustBe, 0, "a whole vector in this version, not some of its components");
  }
}

void checkExplicitInterpolant(const RuleCall& call) {
  if (!qualifiersOf(call.checker, call.operand(0)).has(Qualifier::ExplicitInterpolation)) {
    call.report(diag::kArgumentMustBe, 0, "an input that is declared '__explicitInterpAMD'");
  }
}

bool hasReturned(const Body& body) {
  return std::ranges::any_of(body.statements, [](const Stmt& statement) { return statement.kind == StmtKind::Return; });
}

void checkTopLevelOfMain(const RuleCall& call) {
  Checker& checker = call.checker;
  const Decl* function = checker.context.function;
  std::string_view obstacle;
  if (function == nullptr || checker.names[function->name] != "main") {
    obstacle = "outside 'main'";
  } else if (checker.context.controlFlowDepth != 0) {
    obstacle = "inside a conditional, a loop or a 'switch'";
  } else if (hasReturned(checker.body())) {
    obstacle = "after a 'return'";
  }
  if (!obstacle.empty()) {
    checker.report(diag::kMisplacedBuiltinCall, checker.rangeOf(call.call), call.overload.name, obstacle);
  }
}

/// The operands are an argument that concerns the level of detail, and its sampler.
void checkHasLevels(const RuleCall& call) {
  if (call.type(1).dimension == Dimension::Rectangle) {
    call.report(diag::kArgumentMustBe, 1, "a texture that has levels of detail, which a rectangle texture lacks");
  }
}

constexpr auto kArgumentRules = std::to_array<BuiltinRule>({
    {"hasLevels", checkHasLevels},
    {"range", checkRange},
    {"texelOffset", checkTexelOffset},
    {"powerOfTwo", checkPowerOfTwo},
    {"interpolant", checkInterpolant},
    {"explicitInterpolant", checkExplicitInterpolant},
    {"topLevelOfMain", checkTopLevelOfMain},
});

}  // namespace

std::span<const BuiltinRule> argumentRules() {
  return kArgumentRules;
}

}  // namespace shaderd
