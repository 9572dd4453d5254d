#include "spirv/hlsl/usage.h"

#include <algorithm>

#include "frontend/builtins/functions.h"
#include "frontend/support/graph_walk.h"

namespace shaderd::spirv {

std::vector<const Decl*> reachableFunctions(const Program& program, DeclId function) {
  const Decl* root = &program.definitionOf(function);
  const auto visitCallees = [&program](const Decl* caller, const auto& visit) {
    for (const DeclId callee : caller->body != nullptr ? std::span(caller->body->callees) : std::span<const DeclId>()) {
      visit(&program.definitionOf(callee));
    }
  };
  std::vector<const Decl*> functions = reachableInPostOrder<const Decl*>(
      {&root, 1}, program.declarations.size(), [](const Decl* it) { return it->id.index(); }, visitCallees);
  std::erase_if(functions, [](const Decl* it) { return it->body == nullptr; });
  std::ranges::reverse(functions);
  return functions;
}

bool isCallOf(const Body& body, const Expr& expression, std::string_view intrinsic) {
  return expression.kind == ExprKind::BuiltinCall && body.builtinCalls[expression.detail].overload->name == intrinsic;
}

bool reachesCallOf(const Program& program, DeclId function, std::string_view intrinsic) {
  // A shader that never spells the name cannot call it.
  return program.names.contains(intrinsic) &&
         std::ranges::any_of(reachableFunctions(program, function), [&](const Decl* reached) {
           return std::ranges::any_of(reached->body->builtinCalls,
                                      [&](const BuiltinCall& call) { return call.overload->name == intrinsic; });
         });
}

}  // namespace shaderd::spirv
