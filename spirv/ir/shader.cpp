#include "spirv/ir/shader.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "frontend/support/graph_walk.h"

namespace shaderd::spirv {

Traits Shader::traits() const {
  Traits all;
  for (const FunctionRef& function : functions) {
    all |= function->summary.traits;
  }
  return all;
}

std::size_t Shader::size() const {
  std::size_t total = 0;
  for (const FunctionRef& function : functions) {
    total += function->size();
  }
  return total;
}

CallGraph::CallGraph(const Shader& shader) : shader_(shader) {
  for (std::uint32_t index = 0; index < shader.functions.size(); ++index) {
    const Word id = shader.functions[index]->id.word();
    indices_.resize(std::max<std::size_t>(indices_.size(), id + 1), kAbsent);
    indices_[id] = index;
  }
}

std::vector<std::uint32_t> CallGraph::calleesFirst(std::span<const SpvId> roots) const {
  std::vector<std::uint32_t> indices;
  std::ranges::transform(roots, std::back_inserter(indices), [this](SpvId root) { return indexOf(root); });
  return reachableInPostOrder<std::uint32_t>(indices, shader_.functions.size(), std::identity(),
                                             [this](std::uint32_t function, const auto& visit) {
                                               for (const SpvId callee : shader_.functions[function]->summary.callees) {
                                                 visit(indexOf(callee));
                                               }
                                             });
}

std::vector<std::uint32_t> CallGraph::calleesFirst() const {
  std::vector<SpvId> roots = shader_.keptFunctions;
  for (const ShaderEntry& entry : shader_.entries) {
    roots.push_back(entry.function);
  }
  return calleesFirst(roots);
}

Traits CallGraph::traitsReachedFrom(SpvId function) const {
  Traits reached;
  for (const std::uint32_t index : calleesFirst(std::span(&function, 1))) {
    reached |= shader_.functions[index]->summary.traits;
  }
  return reached;
}

std::vector<SpvId> CallGraph::variablesReachedFrom(SpvId function) const {
  std::vector<SpvId> variables;
  std::unordered_set<SpvId> seen;
  for (const std::uint32_t index : calleesFirst(std::span(&function, 1))) {
    for (const SpvId variable : shader_.functions[index]->summary.variables) {
      if (seen.insert(variable).second) {
        variables.push_back(variable);
      }
    }
  }
  return variables;
}

void removeUncalledFunctions(Shader& shader) {
  std::vector<bool> isCalled(shader.functions.size());
  for (const std::uint32_t index : CallGraph(shader).calleesFirst()) {
    isCalled[index] = true;
  }
  std::vector<FunctionRef> called;
  for (std::size_t index = 0; index < isCalled.size(); ++index) {
    if (isCalled[index]) {
      called.push_back(std::move(shader.functions[index]));
    }
  }
  shader.functions = std::move(called);
}

}  // namespace shaderd::spirv
