#include "spirv/passes/optimize.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/passes/refine.h"

namespace shaderd::spirv {
namespace {

/// Inlining stops here, in instructions that it has copied. What is left is called, and optimized on its own.
constexpr std::size_t kMaxInlinedSize = 300'000;
constexpr std::size_t kMaxUnrollingGrowth = 100'000;
/// `-Os` inlines a function that is called more than once only if it is no larger than a call and its arguments.
constexpr std::size_t kTinyFunctionSize = 8;

std::vector<std::uint32_t> countCalls(const Module& module, const Shader& shader, const CallGraph& calls) {
  std::vector<std::uint32_t> counts(shader.functions.size());
  for (const FunctionRef& function : shader.functions) {
    for (const Operand operand : function->summary.callees.empty() ? Operands() : Operands(function->operands)) {
      if (operand.isId() && module.opOf(operand.id()) == Op::Function) {
        ++counts[calls.indexOf(operand.id())];
      }
    }
  }
  return counts;
}

UnrollingPolicy unrollingFor(const Function& function, Optimization goal) {
  return [&function, goal](SpvId loop) -> std::uint32_t {
    const auto control = static_cast<LoopControl>(function.operandsOf(loop)[0].word);
    if (hasAny(control, LoopControl::DontUnroll)) {
      return 1;
    }
    // A body that runs once needs no loop. Its test runs twice.
    return goal == Optimization::Speed && hasAny(control, LoopControl::Unroll) ? kMaxTripCount : 2;
  };
}

void inlineFromRoots(Module& module, Shader& shader, Optimization goal) {
  const CallGraph calls(shader);
  const std::vector<std::uint32_t> callCounts = countCalls(module, shader, calls);
  // What is copied more than once is worth a round of its own first.
  const Refinement once{.simplification = simplifyOptionsFor(shader), .maxRounds = 1};
  std::vector<std::optional<Function>> prepared(shader.functions.size());
  const InliningPolicy policy = [&](SpvId callee) -> const Function* {
    const std::uint32_t index = calls.indexOf(callee);
    const Function& original = *shader.functions[index];
    if (hasAny(original.control, FunctionControl::DontInline) || callCounts[index] == 1) {
      return hasAny(original.control, FunctionControl::DontInline) ? nullptr : &original;
    }
    if (!prepared[index]) {
      const Origin origin = module.origin();
      prepared[index] = refine(module, original, once);
      module.setOrigin(origin);
    }
    const bool isTiny = prepared[index]->size() <= prepared[index]->parameterCount + kTinyFunctionSize;
    return goal == Optimization::Speed || isTiny ? &*prepared[index] : nullptr;
  };

  // Callers come first, so that a function whose calls are all gone is not worked on.
  const std::vector<std::uint32_t> order = calls.calleesFirst();
  std::vector<bool> isCalled(shader.functions.size());
  for (const SpvId root : shader.keptFunctions) {
    isCalled[calls.indexOf(root)] = true;
  }
  for (const ShaderEntry& entry : shader.entries) {
    isCalled[calls.indexOf(entry.function)] = true;
  }
  std::size_t room = kMaxInlinedSize;
  for (auto index = order.rbegin(); index != order.rend(); ++index) {
    FunctionRef& function = shader.functions[*index];
    if (!isCalled[*index] || function->summary.callees.empty()) {
      continue;
    }
    function = seal(module, inlineCalls(module, *function, calls, policy, room));
    for (const SpvId callee : function->summary.callees) {
      isCalled[calls.indexOf(callee)] = true;
    }
  }
  removeUncalledFunctions(shader);
}

}  // namespace

void optimize(Module& module, Shader& shader, Optimization goal) {
  if (goal == Optimization::None) {
    return;
  }
  inlineFromRoots(module, shader, goal);
  const Refinement refinement{.privates = findPrivateUses(module, shader),
                              .simplification = simplifyOptionsFor(shader),
                              .unrolling = [goal](const Function& function) { return unrollingFor(function, goal); },
                              .maxGrowth = kMaxUnrollingGrowth,
                              .selectVersion = shader.version};
  for (FunctionRef& function : shader.functions) {
    Function refined = refine(module, *function, refinement);
    refined.isOptimized = true;
    function = finishPasses(module, std::move(refined));
  }
  removeUncalledFunctions(shader);
  removeUnreadGlobals(module, shader);
  std::erase_if(shader.keptSymbols, [&](SpvId symbol) { return !module.isConstant(symbol); });
}

}  // namespace shaderd::spirv
