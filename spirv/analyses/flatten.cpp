#include "spirv/analyses/flatten.h"

#include <algorithm>
#include <utility>

namespace shaderd::spirv {
namespace {

bool hasInstruction(const Function& function, Op op) {
  return std::ranges::find(function.insts, op, &Inst::op) != function.insts.end();
}

Function withLocalPrivates(Module& module, Function function) {
  Shader alone{.entries = {{.function = function.id}}, .functions = {seal(module, std::move(function))}};
  const PrivateUses uses = findPrivateUses(module, alone);
  return uses.empty() ? Function(*alone.functions.front()) : localizePrivates(module, *alone.functions.front(), uses);
}

}  // namespace

Function flatten(Module& module, const Function& root, bool isEntryPoint, const CallGraph& calls,
                 const InliningPolicy& bodyOf, std::size_t& room) {
  Function function = inlineCalls(module, root, calls, bodyOf, room);
  if (isEntryPoint && !hasInstruction(function, Op::FunctionCall)) {
    function = withLocalPrivates(module, std::move(function));
  }
  // The second round takes the arrays whose indices the first has made constant.
  for (int round = 0; round == 0 || (round == 1 && hasInstruction(function, Op::Variable)); ++round) {
    function = simplify(module, promoteVariables(module, splitAggregates(module, function)));
  }
  return function;
}

}  // namespace shaderd::spirv
