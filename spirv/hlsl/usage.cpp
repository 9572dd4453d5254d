#include "spirv/hlsl/usage.h"

#include <algorithm>

#include "frontend/builtins/functions.h"

namespace shaderd::spirv {

std::vector<const Decl*> reachableFunctions(const Program& program, DeclId function) {
  std::vector<const Decl*> functions;
  std::vector<bool> isSeen(program.declarations.size());
  const auto visit = [&](DeclId callee) {
    const Decl& definition = program.definitionOf(callee);
    if (definition.body != nullptr && !isSeen[definition.id.index()]) {
      isSeen[definition.id.index()] = true;
      functions.push_back(&definition);
    }
  };
  visit(function);
  // The list grows as it is walked.
  for (std::size_t next = 0; next < functions.size();) {
    std::ranges::for_each(functions[next++]->body->callees, visit);
  }
  return functions;
}

bool isCallOf(const Body& body, const Expr& expression, std::string_view intrinsic) {
  return expression.kind == ExprKind::BuiltinCall && body.builtinCalls[expression.detail].overload->name == intrinsic;
}

bool reachesCallOf(const Program& program, DeclId function, std::string_view intrinsic) {
  return std::ranges::any_of(reachableFunctions(program, function), [&](const Decl* reached) {
    return std::ranges::any_of(reached->body->builtinCalls,
                               [&](const BuiltinCall& call) { return call.overload->name == intrinsic; });
  });
}

}  // namespace shaderd::spirv
