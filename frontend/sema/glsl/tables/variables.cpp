#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

template <typename Predicate>
std::vector<const BuiltinVariable*> variablesWhere(const Predicate& predicate) {
  std::vector<const BuiltinVariable*> rows;
  for (const auto part : {perVertexVariables(), graphicsVariables(), computeVariables(), rayTracingVariables(),
                          perFragmentVariables(), compatibilityVariables()}) {
    for (const BuiltinVariable& row : part) {
      if (predicate(row)) {
        rows.push_back(&row);
      }
    }
  }
  return rows;
}

}  // namespace

std::vector<const BuiltinVariable*> allBuiltinVariables() {
  return variablesWhere([](const BuiltinVariable&) { return true; });
}

std::vector<const BuiltinVariable*> findBuiltinVariable(std::string_view name) {
  return variablesWhere([name](const BuiltinVariable& row) { return row.name == name; });
}

}  // namespace shaderd::glsl
