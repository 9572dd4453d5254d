#include "frontend/builtins/overload.h"

#include <algorithm>

#include "frontend/builtins/matching/resolve.h"
#include "frontend/builtins/rows/row.h"
#include "frontend/support/format.h"

namespace shaderd {

bool BuiltinOverload::isAvailable(Dialect& dialect) const {
  return std::ranges::all_of(requirements, [&](const builtins::Clause* clause) { return clause->holds(dialect); });
}

TypeId BuiltinOverload::operandType(std::size_t index) const {
  if (!object) {
    return parameters[index].type;
  }
  return index == 0 ? object : parameters[index - 1].type;
}

Scalar BuiltinOverload::element(const Program& program) const {
  for (std::size_t index = 0; index < row->variables.size(); ++index) {
    if (row->variables[index].isOverScalars() && bindings.variables[index]) {
      return program.types[bindings.variables[index]].scalar;
    }
  }
  return operandCount() == 0 ? Scalar::Float : builtins::scalarIn(program.types, operandType(0));
}

std::string_view BuiltinOverload::documentation() const {
  return row->documentation;
}

std::string BuiltinOverload::link() const {
  return substitute(row->link, std::array{std::string(name)});
}

}  // namespace shaderd
