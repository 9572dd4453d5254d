#include "spirv/hlsl/usage.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/builtins/functions.h"

namespace shaderd::spirv {

std::vector<const Decl*> reachableFunctions(const Program& program, DeclId function) {
  std::vector<const Decl*> functions;
  std::unordered_set<DeclId> seen;
  const auto visit = [&](DeclId callee) {
    const Decl& definition = program.definitionOf(callee);
    if (definition.body != nullptr && seen.insert(definition.id).second) {
      functions.push_back(&definition);
    }
  };
  visit(function);
  // The list grows as it is walked.
  for (std::size_t next = 0; next < functions.size();) {
    for (const Expr& expression : functions[next++]->body->expressions) {
      if (expression.kind == ExprKind::Call) {
        visit(expression.declaration());
      }
    }
  }
  return functions;
}

bool isCallOf(const Body& body, const Expr& expression, std::string_view intrinsic) {
  return expression.kind == ExprKind::BuiltinCall && body.builtinCalls[expression.detail].overload->name == intrinsic;
}

bool reachesCallOf(const Program& program, DeclId function, std::string_view intrinsic) {
  return std::ranges::any_of(reachableFunctions(program, function), [&](const Decl* reached) {
    const Body& body = *reached->body;
    return std::ranges::any_of(body.expressions,
                               [&](const Expr& expression) { return isCallOf(body, expression, intrinsic); });
  });
}

}  // namespace shaderd::spirv
